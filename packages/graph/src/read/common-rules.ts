// Many grammars have nodes that these rules fit.
import { returnValue } from "./declare.ts";
import { builtIn, either, instanceOf, itemOf, literal, NOTHING, UNKNOWN, type Term } from "./facts.ts";
import type { Reader, Rule } from "./reader.ts";

/** Gives each of the types of node, which spaces separate, the same rule. */
export const forAll = (types: string, rule: Rule): Record<string, Rule> =>
  Object.fromEntries(types.split(" ").map((type) => [type, rule]));

export const ignore: Rule = () => undefined;
export const nothing: Rule = () => NOTHING;
export const useName: Rule = (node, r) => r.name(node);
export const useType: Rule = (node, r) => r.name(node, "type");
export const builtInType: Rule = (node) => builtIn(node.text);
export const block: Rule = (node, r) => r.inBlock(() => r.readChildren(node));

/** The node has the value of its first child, or of its last. */
export const firstChild: Rule = (node, r) => r.readAll(node.children)[0];
export const lastChild: Rule = (node, r) => r.readAll(node.children).at(-1);

/** The node is a value of a built-in type. Its children are still read, for the code that a string may hold. */
export function literalOf(name: string): Rule {
  const term = literal(name);
  return (node, r) => {
    r.readChildren(node);
    return term;
  };
}

/** Reads only these fields, and gives the value of the last. The others name something that is no reference. */
export const only =
  (...roles: string[]): Rule =>
  (node, r) =>
    roles.map((role) => r.read(node.field(role))).at(-1);

/** The node is a value of the type in one of its fields. */
export const castTo =
  (role: string): Rule =>
  (node, r) => {
    const terms = node.children.map((child) => [child.role, r.read(child)] as const);
    return instanceOf(terms.find(([one]) => one === role)?.[1] ?? UNKNOWN);
  };

/** The node has the value of one of its children, but not of its condition. */
export const conditional: Rule = (node, r) => {
  r.read(node.field("condition"));
  return either(r.readAll(node.except("condition")));
};

/** The node indexes its first child. */
export const subscript: Rule = (node, r) => itemOf(r.readAll(node.children)[0] ?? UNKNOWN, "index");

export const returnStatement: Rule = (node, r) => {
  const [value] = r.readAll(node.children);
  if (value) returnValue(r, value);
};

export const self: Rule = (_, r) => r.findSelf();
export const findSuper = (r: Reader): Term => ({ kind: "super", of: r.findSelf() });
export const superOfSelf: Rule = (_, r) => findSuper(r);

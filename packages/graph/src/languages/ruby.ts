import { listsFunction, listsType, listsValue, referByName } from "../read/by-name-rules.ts";
import { block, forAll } from "../read/common-rules.ts";
import { declareLocal } from "../read/declare.ts";
import { readBy } from "../read/read-tree.ts";
import type { Reader, Rule } from "../read/reader.ts";
import type { SyntaxNode } from "../read/syntax-node.ts";
import type { ParsedLanguage } from "./language.ts";

const toMethod = referByName("method");
const toConstant = referByName("class module constant");
const toFile = referByName("file");

const findLastName = (node: SyntaxNode | undefined) => (node?.type === "scope_resolution" ? node.field("name") : node);
const isConstant = (node: SyntaxNode | undefined) => findLastName(node)?.type === "constant";

/** Declares the variables that a target or a list of parameters names. */
function bindNames(node: SyntaxNode | undefined, r: Reader): void {
  if (node?.type === "identifier") return declareLocal(r, node.text, {});
  const setter = node?.type === "call" ? node.field("method") : undefined;
  if (setter) {
    r.read(node?.field("receiver"));
    return toMethod(r, "call", { text: `${setter.text}=`, line: setter.line });
  }
  if (!node || !/parameters?$|assignment(_list)?$|^exception_variable$/.test(node.type)) return void r.read(node);
  for (const child of node.except("value")) bindNames(child, r);
  r.read(node.field("value"));
}

const readCall: Rule = (node, r) => {
  const [receiver, method] = [node.field("receiver"), node.field("method")];
  const [name, args = []] = [method?.text ?? "call", node.field("arguments")?.children];
  const isMixin = !receiver && /^(include|extend|prepend)$/.test(name);
  if (name === "new" && isConstant(receiver)) toConstant(r, "call", findLastName(receiver));
  else if (!receiver && /^(require(_relative)?|load)$/.test(name))
    toFile(r, "import", args[0]?.child("string_content"));
  else {
    r.read(receiver);
    if (method?.type === "super") r.read(method);
    else if (!isMixin) toMethod(r, "call", method);
  }
  for (const arg of args) {
    if (isMixin && isConstant(arg)) toConstant(r, "inherit", findLastName(arg));
    else r.read(arg);
  }
  r.read(node.field("block"));
};

const listsConstant = listsValue("constant", (node) => node.field("left"));

const RULES: Record<string, Rule> = {
  ...forAll("program block do_block lambda", block),
  ...forAll("method singleton_method", listsFunction("method")),
  ...forAll("method_parameters block_parameters lambda_parameters exception_variable", (node, r) => bindNames(node, r)),
  ...forAll("assignment operator_assignment for", (node, r) => {
    if (node.field("left")?.type === "constant") return listsConstant(node, r);
    // `a.b += 1` gets the value as well as setting it.
    if (node.type === "operator_assignment") toMethod(r, "call", node.field("left")?.field("method"));
    bindNames(node.field("left") ?? node.field("pattern"), r);
    return void r.readAll(node.except("left", "pattern"));
  }),
  class: listsType("class", (node) => findLastName(node.field("name"))),
  module: listsType("module", (node) => findLastName(node.field("name"))),
  superclass: (node, r) =>
    isConstant(node.children[0]) ? toConstant(r, "inherit", findLastName(node.children[0])) : r.readChildren(node),
  // A name that is no variable is a call with no arguments.
  identifier: (node, r) => (r.findLocal(node.text) ? undefined : toMethod(r, "call", node)),
  constant: (node, r) => toConstant(r, "use", node),
  call: readCall,
  super: ({ line }, r) => toMethod(r, "call", { text: r.place.holder?.name ?? "super", line }),
};

export const RUBY: ParsedLanguage = {
  name: "ruby",
  extensions: ["rb", "rake"],
  semantics: {},
  contexts: ["§"],
  read: readBy("ruby", { rules: RULES }),
};

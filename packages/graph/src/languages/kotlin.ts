import { callUnknown, listsFunction, listsType, listsValue, referByName } from "../read/by-name-rules.ts";
import { ignore } from "../read/common-rules.ts";
import { readBy } from "../read/read-tree.ts";
import type { Rule } from "../read/reader.ts";
import type { SyntaxNode } from "../read/syntax-node.ts";
import type { ParsedLanguage } from "./language.ts";

const TYPES = "class interface enum object type";
const toCallable = referByName(`function method ${TYPES}`);
const toType = referByName(TYPES);
const toAny = referByName(`function variable ${TYPES}`);

// This grammar names no fields, so a node's parts are found by their types.
const findTypeName = (node: SyntaxNode) => node.child("type_identifier");
const findName = (node: SyntaxNode) => node.child("simple_identifier");
const findVariable = (node: SyntaxNode) => node.child("variable_declaration")?.child("simple_identifier");

/** Chooses a rule by whether a declaration stands directly in a type. */
const ifMember =
  (member: Rule, other: Rule): Rule =>
  (node, r) =>
    (r.place.scope.kind === "type" ? member : other)(node, r);

const readCall: Rule = (node, r) => {
  const [callee, ...rest] = node.children;
  if (callee?.type === "simple_identifier") toCallable(r, "call", callee);
  else if (callee?.type === "navigation_expression") {
    r.read(callee.children[0]);
    toCallable(r, "call", callee.children.at(-1)?.child("simple_identifier"));
  }
  // The grammar takes `f(x) { … }` for a call of what `f(x)` returns.
  else if (callee?.type === "call_expression" && !rest[0]?.child("value_arguments")) r.read(callee);
  else if (callee) callUnknown(r, callee);
  r.readAll(rest);
};

const readSupertype: Rule = (node, r) => {
  toType(
    r,
    "inherit",
    node.find("user_type")?.children.findLast(({ type }) => type === "type_identifier"),
  );
  r.readAll(node.children[0]?.type === "user_type" ? [] : node.children[0]?.children.slice(1));
};

const RULES: Record<string, Rule> = {
  class_declaration: (node, r) => listsType(node.child("interface", "enum")?.type ?? "class", findTypeName)(node, r),
  object_declaration: listsType("object", findTypeName),
  type_alias: listsValue("type", findTypeName),
  function_declaration: ifMember(listsFunction("method", findName), listsFunction("function", findName)),
  secondary_constructor: listsFunction("constructor", (node) => node.child("constructor")),
  anonymous_initializer: listsFunction("constructor", (node) => node.child("init")),
  lambda_literal: listsFunction("function", () => undefined),
  property_declaration: ifMember(listsValue("property", findVariable), listsValue("variable", findVariable)),
  class_parameter: (node, r) =>
    node.child("binding_pattern_kind") ? listsValue("property", findName)(node, r) : r.readChildren(node),
  enum_entry: listsValue("constant", findName),
  call_expression: readCall,
  infix_expression(node, r) {
    toCallable(r, "call", node.children[1]);
    r.readChildren(node);
  },
  callable_reference: (node, r) => toCallable(r, "use", findName(node)),
  delegation_specifier: readSupertype,
  type_identifier: (node, r) => toType(r, "use", node),
  import_header: (node, r) => toAny(r, "import", node.child("identifier")?.children.at(-1)),
  package_header: ignore,
};

export const KOTLIN: ParsedLanguage = {
  name: "kotlin",
  extensions: ["kt", "kts"],
  semantics: {},
  contexts: ["§\n", "fun f() {\n§\n}\n"],
  read: readBy("kotlin", { rules: RULES }),
};

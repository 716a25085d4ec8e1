import { callUnknown, listsFunction, listsType, listsValue, referByName } from "../read/by-name-rules.ts";
import { forAll, ignore } from "../read/common-rules.ts";
import { define } from "../read/declare.ts";
import type { ReferenceKind } from "../query/graph.ts";
import { readBy } from "../read/read-tree.ts";
import type { Rule } from "../read/reader.ts";
import type { SyntaxNode } from "../read/syntax-node.ts";
import type { ParsedLanguage } from "./language.ts";

const TYPES = "class interface trait enum";
const toFunction = referByName("function", true);
const toMethod = referByName("method", true);
const toType = referByName(TYPES, true);
const toAny = referByName(`${TYPES} function constant`);
const toFile = referByName("file");

/** Returns the last part of a name, or undefined for anything else, such as a variable. */
const findName = (node: SyntaxNode | undefined) =>
  node?.type === "name"
    ? node
    : node?.type.endsWith("_name") && !node.type.includes("variable")
      ? node.child("name")
      : undefined;

const calls =
  (refer: typeof toType, findCallee: (node: SyntaxNode) => SyntaxNode | undefined): Rule =>
  (node, r) => {
    for (const child of node.children) {
      const name = child === findCallee(node) ? findName(child) : undefined;
      if (name) refer(r, "call", name);
      else if (child === findCallee(node) && child.type !== "anonymous_class") callUnknown(r, child);
      else r.read(child);
    }
  };

const namesTypes =
  (kind: ReferenceKind): Rule =>
  (node, r) => {
    for (const child of node.children) toType(r, kind, findName(child));
  };

const readNamespace: Rule = (node, r) => {
  const place = {
    outer: r.within({ outer: undefined }, () => define(r, { node, name: node.field("name"), kind: "namespace" })),
  };
  // `namespace X;` holds the rest of its file.
  if (node.field("body")) r.within(place, () => r.read(node.field("body")));
  else r.place = { ...r.place, ...place };
};

const RULES: Record<string, Rule> = {
  ...forAll(
    "member_call_expression nullsafe_member_call_expression scoped_call_expression",
    calls(toMethod, (node) => node.field("name")),
  ),
  ...forAll("base_clause class_interface_clause use_declaration", namesTypes("inherit")),
  ...forAll("name qualified_name", (node, r) => toAny(r, "use", findName(node))),
  ...forAll("member_access_expression nullsafe_member_access_expression", (node, r) => r.read(node.field("object"))),
  ...forAll("require_expression require_once_expression include_expression include_once_expression", (node, r) => {
    toFile(r, "import", node.find("string_content"));
    r.readChildren(node);
  }),
  variable_name: ignore,
  function_call_expression: calls(toFunction, (node) => node.field("function")),
  object_creation_expression: calls(toType, (node) => node.children[0]),
  namespace_use_clause: (node, r) => toAny(r, "import", findName(node.children[0])),
  namespace_definition: readNamespace,
  function_definition: listsFunction("function"),
  method_declaration: listsFunction("method"),
  class_declaration: listsType("class"),
  interface_declaration: listsType("interface"),
  trait_declaration: listsType("trait"),
  enum_declaration: listsType("enum"),
  enum_case: listsValue("constant"),
  const_element: listsValue("constant", (node) => node.children[0]),
  property_element: listsValue("field", (node) => node.find("name")),
};

export const PHP: ParsedLanguage = {
  name: "php",
  extensions: ["php", "phtml"],
  semantics: {},
  contexts: ["<?php §", "<?php §;", "<?php class C { § }", "<?php try {} §"],
  read: readBy("php", { rules: RULES }),
};

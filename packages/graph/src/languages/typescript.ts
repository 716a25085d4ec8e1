import { firstChild, forAll, useType } from "../read/common-rules.ts";
import { declareModule, declareType, declareVariable } from "../read/declare.ts";
import { arrayOf, builtIn, either, generic, instanceOf, NOTHING, tupleOf, UNKNOWN } from "../read/facts.ts";
import { readBy } from "../read/read-tree.ts";
import type { Rule } from "../read/reader.ts";
import { beginScript, JAVASCRIPT_RULES, readClass, readField, readFunction, readMethod } from "./javascript.ts";
import { readTypeParameters, SCRIPT_CONTEXTS, SCRIPT_SEMANTICS } from "./javascript.ts";
import { anyOf, type ParsedLanguage } from "./language.ts";

/** A value of one of these types has the members of the type's first argument, at least once it is awaited. */
const WRAPPERS = anyOf("Awaited NonNullable Omit Partial Pick Promise Readonly Required");

const readGeneric: Rule = (node, r) => {
  const [name, list] = [node.field("name"), node.field("type_arguments")?.children ?? []];
  const type = r.read(name);
  if (name?.text === "ReturnType" && list[0]?.type === "type_query")
    return { kind: "call", of: r.read(list[0].children[0]) };
  const args = r.readAll(list);
  return WRAPPERS.test(name?.text ?? "") ? args[0] : generic(type, args);
};

const readEnum: Rule = (node, r) =>
  declareType(
    r,
    { node, name: node.field("name"), kind: "enum" },
    {
      readBody() {
        for (const member of node.field("body")?.children ?? []) {
          const heading = { node: member, name: member.field("name") ?? member, kind: "constant" };
          declareVariable(r, heading, { readValue: () => r.read(member.field("value")) });
        }
      },
    },
  );

const readAlias: Rule = (node, r) => {
  const readValue = () =>
    r.inBlock(() => {
      readTypeParameters(node, r, "type");
      return r.read(node.field("value"));
    });
  declareVariable(r, { node, name: node.field("name"), kind: "type" }, { readValue, isAlias: true });
};

const readSignature: Rule = (node, r) => void readFunction(node, r, { node, name: undefined, kind: undefined });

/** The members of a type that is written out are no symbols, unless they are methods. */
const readObjectType: Rule = (node, r) =>
  declareType(
    r,
    { node, name: undefined, kind: undefined },
    {
      readBody() {
        for (const member of node.children) {
          if (member.type !== "property_signature") r.read(member);
          else
            declareVariable(
              r,
              { node: member, name: member.field("name"), kind: undefined },
              { type: r.read(member.field("type")) },
            );
        }
      },
    },
  );

const RULES: Record<string, Rule> = {
  ...JAVASCRIPT_RULES,
  ...forAll("type_annotation parenthesized_type readonly_type non_null_expression satisfies_expression", firstChild),
  ...forAll("method_signature abstract_method_signature", readMethod),
  ...forAll("public_field_definition property_signature", readField),
  ...forAll("function_type constructor_type call_signature construct_signature", readSignature),
  ...forAll("union_type intersection_type", (node, r) => either(r.readAll(node.children))),
  ...forAll("internal_module module", (node, r) =>
    declareModule(r, { node, name: node.field("name"), kind: "namespace" }, () => r.readChildren(node.field("body"))),
  ),
  function_signature: (node, r) => readFunction(node, r, { node, name: node.field("name"), kind: "function" }),
  abstract_class_declaration: (node, r) => readClass(node, r, { node, name: node.field("name"), kind: "class" }),
  interface_declaration: (node, r) => readClass(node, r, { node, name: node.field("name"), kind: "interface" }),
  type_alias_declaration: readAlias,
  enum_declaration: readEnum,
  type_identifier: useType,
  nested_type_identifier: (node, r) => r.member(r.read(node.field("module")), node.field("name"), "type"),
  nested_identifier: (node, r) => r.member(r.read(node.children[0]), node.children[1]),
  generic_type: readGeneric,
  object_type: readObjectType,
  array_type: (node, r) => arrayOf(r.read(node.children[0])),
  tuple_type: (node, r) => tupleOf(r.readAll(node.children)),
  this_type: (_, r) => r.place.self,
  literal_type: ({ text }) => (text === "null" || text === "undefined" ? NOTHING : builtIn("string")),
  predefined_type: ({ text }) =>
    /^(any|unknown|object)$/.test(text) ? UNKNOWN : text === "void" ? NOTHING : builtIn(text),
  as_expression(node, r) {
    const [value, type] = r.readAll(node.children);
    return type ? instanceOf(type) : value;
  },
};

const dialect = (name: "typescript" | "tsx", extensions: readonly string[]): ParsedLanguage => ({
  name,
  extensions,
  semantics: SCRIPT_SEMANTICS,
  contexts: SCRIPT_CONTEXTS,
  read: readBy(name, { rules: RULES, isDynamic: true }, beginScript),
});

export const TYPESCRIPT = dialect("typescript", ["ts", "mts", "cts"]);
export const TSX = dialect("tsx", ["tsx"]);

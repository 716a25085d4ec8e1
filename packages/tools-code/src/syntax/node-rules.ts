import type { Node } from "web-tree-sitter";
import type { Grammar } from "./languages.ts";

/** A node defines this. `owner` is a type that it belongs to without lying inside it. */
export interface NamedNode {
  readonly kind: string;
  readonly name: Node | null | undefined;
  readonly owner?: string;
}

/** Each type of node has the kind of what its `name` field names, or a function that looks closer. */
export type NodeRules = Readonly<Record<string, string | ((node: Node) => NamedNode[])>>;

const field = (node: Node | null | undefined, name: string) => node?.childForFieldName(name);

const each =
  (kind: string, name = "name") =>
  (node: Node) =>
    node
      .childrenForFieldName(name)
      .filter((child) => child.isNamed)
      .map((child) => ({ kind, name: child }));

const withBody = (kind: string) => (node: Node) => (field(node, "body") ? each(kind)(node) : []);

const VALUE_KINDS: Readonly<Record<string, string>> = {
  arrow_function: "function",
  function_expression: "function",
  generator_function: "function",
  class: "class",
};

const findValueKind = (value: Node | null | undefined) => VALUE_KINDS[value?.type ?? ""];

const valued = (otherwise: string | undefined, name: string) => (node: Node) => {
  const kind = findValueKind(field(node, "value")) ?? otherwise;
  const named = field(node, name);
  return kind && !/_pattern$|^computed/.test(named?.type ?? "") ? [{ kind, name: named }] : [];
};

/** Older and bundled code defines by assigning: `exports.x = …`, `X.prototype.y = function …` or `x = class …`. */
function readAssignment(node: Node): NamedNode[] {
  const [target, kind] = [field(node, "left"), findValueKind(field(node, "right"))];
  if (target?.type === "member_expression") return readMember(target, kind);
  return kind && target?.type === "identifier" ? [{ kind, name: target }] : [];
}

function readMember(target: Node, kind: string | undefined): NamedNode[] {
  const owner = field(target, "object")?.text.replace(/\.prototype$/, "") ?? "";
  const name = field(target, "property");
  if (/^(module\.)?exports$/.test(owner)) return [{ kind: kind ?? "export", name }];
  return kind ? [{ kind, name, owner: /^(?!this$)[\w$.]+$/.test(owner) ? owner : undefined }] : [];
}

const JAVASCRIPT: NodeRules = {
  function_declaration: "function",
  generator_function_declaration: "function",
  function_expression: "function",
  class_declaration: "class",
  class: "class",
  method_definition: "method",
  field_definition: valued("field", "property"),
  variable_declarator: valued("variable", "name"),
  pair: valued(undefined, "key"),
  assignment_expression: readAssignment,
};

const TYPESCRIPT: NodeRules = {
  ...JAVASCRIPT,
  function_signature: "function",
  abstract_class_declaration: "class",
  method_signature: "method",
  abstract_method_signature: "method",
  public_field_definition: valued("field", "name"),
  property_signature: (node) => (node.parent?.type === "interface_body" ? each("field")(node) : []),
  interface_declaration: "interface",
  type_alias_declaration: "type",
  enum_declaration: "enum",
  internal_module: "namespace",
  module: "namespace",
};

/** C puts a name at the heart of its declarator: `*(*name[2])(int)`. What wraps it last says if it is a function. */
function readDeclarator(declarator: Node, kinds: { function: string; other: string }, wrapper = ""): NamedNode {
  const inner =
    declarator.type.endsWith("declarator") && (field(declarator, "declarator") ?? declarator.lastNamedChild);
  if (inner)
    return readDeclarator(inner, kinds, declarator.type === "parenthesized_declarator" ? wrapper : declarator.type);
  const kind = wrapper === "function_declarator" ? kinds.function : kinds.other;
  let name = declarator;
  const owners: string[] = [];
  for (let next = field(name, "name"); next; next = field(name, "name")) {
    owners.push(field(name, "scope")?.text.replace(/<.*/s, "") ?? "");
    name = next;
  }
  return { kind, name, owner: owners.filter(Boolean).join(".") };
}

const declares = (callable: string, other: string) => (node: Node) =>
  node
    .childrenForFieldName("declarator")
    .map((declarator) => readDeclarator(declarator, { function: callable, other }));

const C: NodeRules = {
  function_definition: declares("function", "function"),
  declaration: declares("prototype", "variable"),
  field_declaration: declares("prototype", "field"),
  type_definition: declares("type", "type"),
  struct_specifier: withBody("struct"),
  union_specifier: withBody("union"),
  enum_specifier: withBody("enum"),
  enumerator: "constant",
  preproc_def: "macro",
  preproc_function_def: "macro",
};

const CPP: NodeRules = {
  ...C,
  class_specifier: withBody("class"),
  namespace_definition: "namespace",
  alias_declaration: "type",
  concept_definition: "concept",
};

const JAVA: NodeRules = {
  class_declaration: "class",
  interface_declaration: "interface",
  enum_declaration: "enum",
  record_declaration: "record",
  method_declaration: "method",
  constructor_declaration: "constructor",
  annotation_type_declaration: "annotation",
  enum_constant: "constant",
  field_declaration: readFields,
  constant_declaration: readFields,
};

function readFields(node: Node): NamedNode[] {
  const holder = node.namedChildren.find(({ type }) => type === "variable_declaration") ?? node;
  return holder.namedChildren.filter(({ type }) => type === "variable_declarator").flatMap(each("field"));
}

const C_SHARP: NodeRules = {
  ...JAVA,
  namespace_declaration: "namespace",
  file_scoped_namespace_declaration: "namespace",
  struct_declaration: "struct",
  delegate_declaration: "delegate",
  local_function_statement: "function",
  destructor_declaration: "destructor",
  operator_declaration: (node) => [{ kind: "operator", name: field(node, "operator") }],
  property_declaration: "property",
  event_declaration: "event",
  event_field_declaration: readFields,
  enum_member_declaration: "constant",
};

const PYTHON: NodeRules = {
  class_definition: "class",
  function_definition: "function",
  assignment(node) {
    const left = field(node, "left");
    const targets = left?.type === "pattern_list" ? left.namedChildren : [left];
    return targets.filter((name) => name?.type === "identifier").map((name) => ({ kind: "variable", name }));
  },
};

const findFirstType = (node: Node | null | undefined) => node?.descendantsOfType("type_identifier")[0];

const GO: NodeRules = {
  function_declaration: "function",
  method_declaration: (node) => [
    { kind: "method", name: field(node, "name"), owner: findFirstType(field(node, "receiver"))?.text },
  ],
  method_elem: "method",
  type_spec: "type",
  type_alias: "type",
  field_declaration: "field",
  const_spec: "constant",
  var_spec: "variable",
};

const RUST: NodeRules = {
  function_item: "function",
  function_signature_item: "function",
  struct_item: "struct",
  union_item: "union",
  enum_item: "enum",
  enum_variant: "variant",
  field_declaration: "field",
  trait_item: "trait",
  impl_item: (node) => [{ kind: "impl", name: findFirstType(field(node, "type")) ?? field(node, "type") }],
  mod_item: "module",
  type_item: "type",
  associated_type: "type",
  const_item: "constant",
  static_item: "variable",
  macro_definition: "macro",
};

/** This says which nodes of each grammar are definitions. */
export const NODE_RULES: Readonly<Record<Grammar, NodeRules>> = {
  javascript: JAVASCRIPT,
  typescript: TYPESCRIPT,
  tsx: TYPESCRIPT,
  python: PYTHON,
  java: JAVA,
  c: C,
  cpp: CPP,
  c_sharp: C_SHARP,
  go: GO,
  rust: RUST,
};

/** Returns what `node` defines under `rules`. */
export function readNode(rules: NodeRules, node: Node): NamedNode[] {
  const rule = rules[node.type] ?? (() => []);
  return (typeof rule === "string" ? each(rule) : rule)(node);
}

import {
  block,
  builtInType,
  castTo,
  conditional,
  firstChild,
  forAll,
  ignore,
  lastChild,
} from "../read/common-rules.ts";
import { literalOf, nothing, only, self, subscript, superOfSelf, useType } from "../read/common-rules.ts";
import { declareFunction, declareLocal, declareParameter, declareType, declareTypeParameter } from "../read/declare.ts";
import {
  declareVariable,
  findSuperclass,
  fromGlobal,
  inherit,
  nameTerm,
  shareTop,
  type Heading,
} from "../read/declare.ts";
import {
  arrayOf,
  CONSTRUCTOR,
  generic,
  instanceOf,
  itemOf,
  memberOf,
  UNKNOWN,
  type Term,
  type TypeTerm,
} from "../read/facts.ts";
import { readBy } from "../read/read-tree.ts";
import type { Reader, Rule } from "../read/reader.ts";
import type { SyntaxNode } from "../read/syntax-node.ts";
import { findNearest } from "../resolve/folder.ts";
import { anyOf, MEMBER_CONTEXTS, type ParsedLanguage } from "./language.ts";

const splitPath = (node: SyntaxNode | undefined) => node?.text.replaceAll(/\s/g, "").split(".") ?? [];

/** Reads the type of a declaration. Returns undefined for `var`, whose type is that of its value. */
const readDeclaredType = (node: SyntaxNode | undefined, r: Reader) =>
  !node || node.text === "var" ? undefined : r.read(node);

/** Applies the brackets that may follow a name, as in `int a[]`. */
const withDimensions = (type: Term | undefined, node: SyntaxNode) =>
  type && node.field("dimensions") ? arrayOf(type) : type;

function readTypeParameters(node: SyntaxNode, r: Reader, type?: TypeTerm): void {
  const list = node.field("type_parameters")?.children ?? [];
  const declared = list.map((one, index) => declareTypeParameter(r, one.child("type_identifier"), type && index));
  for (const [index, { bounds }] of declared.entries())
    bounds.push(...r.readAll(list[index]?.child("type_bound")?.children));
}

function readParameter(node: SyntaxNode, r: Reader): void {
  if (node.type === "identifier") return void declareParameter(r, node.text);
  if (node.type === "receiver_parameter") return;
  r.read(node.child("modifiers"));
  const rest = node.child("variable_declarator");
  if (rest) declareParameter(r, rest.field("name")?.text ?? "", arrayOf(r.read(node.children.at(-2))), "rest");
  else
    declareParameter(r, node.field("name")?.text ?? "", withDimensions(readDeclaredType(node.field("type"), r), node));
}

function readMethod(node: SyntaxNode, r: Reader, kind: string): void {
  const key = kind === "constructor" ? CONSTRUCTOR : undefined;
  const fn = declareFunction(r, { node, name: node.field("name"), kind, key }, (own) => {
    readTypeParameters(node, r);
    own.type = r.read(node.field("type"));
    for (const parameter of node.field("parameters")?.children ?? []) readParameter(parameter, r);
    const superclass = findSuperclass(r);
    if (key && !node.field("body")?.child("explicit_constructor_invocation"))
      r.imply(superclass, { text: nameTerm(superclass), line: node.field("name")?.line ?? node.line });
    r.readAll(node.except("name", "type_parameters", "type", "parameters"));
  });
  if (node.type === "compact_constructor_declaration") fn.most = Infinity;
}

/** A record's component is a field and a method in one. */
function readComponent(node: SyntaxNode, r: Reader): void {
  const accessor = declareFunction(r, { node, name: node.field("name"), kind: "field" }, (fn) => {
    fn.type = r.read(node.field("type"));
  });
  const { name, definition, type } = accessor;
  r.bind(name, { kind: "variable", name, definition, type, values: [] });
}

/** The first of a type's supertypes is always its superclass. */
const readClass =
  (kind: string, root = "Object"): Rule =>
  (node, r) =>
    void declareType(
      r,
      { node, name: node.field("name"), kind },
      {
        readHead(type) {
          r.read(node.child("modifiers"));
          readTypeParameters(node, r, type);
          const superclass = node.field("superclass")?.children[0];
          const interfaces = node.child("super_interfaces", "extends_interfaces")?.children[0]?.children ?? [];
          type.supers.push(
            superclass ? inherit(r, superclass) : fromGlobal(["java", "lang", root]),
            ...interfaces.map((one) => inherit(r, one)),
          );
        },
        readBody() {
          for (const component of node.field("parameters")?.children ?? []) readComponent(component, r);
          r.readChildren(node.field("body"));
        },
      },
    );

function readAnonymousClass(body: SyntaxNode, r: Reader, base: Term): Term {
  const heading: Heading = { node: body, name: undefined, kind: undefined };
  return declareType(r, heading, { readHead: ({ supers }) => supers.push(base), readBody: () => r.readChildren(body) });
}

const readCreation: Rule = (node, r) => {
  const [name, body] = [node.field("type"), node.child("class_body")];
  r.readAll(node.except("type", "arguments").filter((child) => child !== body));
  const type = r.read(name);
  if (name) r.call(type, name, node.field("arguments")?.children);
  return instanceOf(body ? readAnonymousClass(body, r, type) : type);
};

const readConstant: Rule = (node, r) => {
  const [type = UNKNOWN, body] = [r.place.self, node.field("body")];
  const readValue = () => {
    r.imply(type, { text: nameTerm(type), line: node.line }, r.readAll(node.field("arguments")?.children));
    return body && readAnonymousClass(body, r, type);
  };
  declareVariable(r, { node, name: node.field("name"), kind: "constant" }, { type, readValue });
};

const readFields: Rule = (node, r) => {
  r.read(node.child("modifiers"));
  const type = r.read(node.field("type"));
  for (const declarator of node.fields("declarator")) {
    const content = { type: withDimensions(type, declarator), readValue: () => void r.read(declarator.field("value")) };
    declareVariable(r, { node, name: declarator.field("name"), kind: "field" }, content);
  }
};

/** Declares what a node names, in a statement that has the type. */
function readLocal(node: SyntaxNode, r: Reader, type: Term | undefined): void {
  const value = r.read(node.field("value"));
  declareLocal(r, node.field("name")?.text ?? "", type ? { type: withDimensions(type, node) } : { value });
}

const readInvocation: Rule = (node, r) => {
  const [object, name] = [node.field("object"), node.field("name")];
  const receiver = object && r.read(object);
  r.read(node.field("type_arguments"));
  const callee = receiver ? r.member(receiver, name, "function") : r.name(name, "function");
  return name && r.call(callee, name, node.field("arguments")?.children);
};

const readImport: Rule = (node, r) => {
  const names = splitPath(node.child("scoped_identifier", "identifier"));
  const term = r.refer("import", fromGlobal(names), { text: names.at(-1) ?? "", line: node.line });
  if (node.child("asterisk")) r.open(term);
  else r.bind(names.at(-1) ?? "", term);
};

const readAnnotation: Rule = (node, r) => {
  const name = node.field("name");
  if (name?.type === "identifier") r.name(name, "type");
  r.read(node.field("arguments"));
};

const string = (r: Reader) => instanceOf(r.lookUp("String", "type"));

const RULES: Record<string, Rule> = {
  ...forAll("block constructor_body for_statement switch_block_statement_group switch_rule", block),
  catch_clause: block,
  // What a negated test binds is in scope after the statement.
  if_statement: (node, r) =>
    /!\s*\(/.test(node.field("condition")?.text ?? "") ? r.readChildren(node) : block(node, r),
  try_with_resources_statement(node, r) {
    r.inBlock(() => r.readAll([...node.fields("resources"), ...node.fields("body")]));
    r.readAll(node.except("resources", "body"));
  },
  ...forAll("integral_type floating_point_type boolean_type void_type", builtInType),
  ...forAll("decimal_integer_literal hex_integer_literal", literalOf("int")),
  ...forAll("true false", literalOf("boolean")),
  ...forAll("break_statement continue_statement module_declaration", ignore),
  ...forAll("field_declaration constant_declaration", readFields),
  ...forAll("method_declaration annotation_type_element_declaration", (node, r) => readMethod(node, r, "method")),
  ...forAll("constructor_declaration compact_constructor_declaration", (node, r) => readMethod(node, r, "constructor")),
  ...forAll("annotation marker_annotation", readAnnotation),
  ...forAll("parenthesized_expression assignment_expression", firstChild),
  annotated_type: lastChild,
  ...forAll("type_pattern record_pattern_component", (node, r) =>
    declareLocal(r, node.children.at(-1)?.text ?? "", { type: readDeclaredType(node.children.at(-2), r) }),
  ),
  character_literal: literalOf("char"),
  string_literal: (_, r) => string(r),
  null_literal: nothing,
  class_literal: (node, r) => instanceOf(generic(r.lookUp("Class", "type"), r.readAll(node.children))),
  binary_expression(node, r) {
    r.readChildren(node);
    return node.child("+") && node.child("string_literal") ? string(r) : UNKNOWN;
  },
  identifier: (node, r) => r.name(node, "value"),
  type_identifier: useType,
  this: self,
  super: superOfSelf,
  scoped_type_identifier: (node, r) => r.member(r.read(node.children[0]), node.children.at(-1), "type"),
  generic_type: (node, r) => generic(r.read(node.children[0]), r.readAll(node.child("type_arguments")?.children)),
  wildcard: (node, r) => r.read(node.children.findLast(({ type }) => type !== "super")),
  array_type: (node, r) =>
    (node.field("dimensions")?.text.match(/\[/g) ?? []).reduce(arrayOf, r.read(node.field("element"))),
  class_declaration: readClass("class"),
  interface_declaration: readClass("interface"),
  enum_declaration: readClass("enum", "Enum"),
  record_declaration: readClass("record", "Record"),
  annotation_type_declaration: readClass("annotation"),
  enum_constant: readConstant,
  package_declaration: (node, r) => shareTop(r, splitPath(node.child("scoped_identifier", "identifier")).join(".")),
  import_declaration: readImport,
  local_variable_declaration(node, r) {
    const type = readDeclaredType(node.field("type"), r);
    for (const declarator of node.fields("declarator")) readLocal(declarator, r, type);
  },
  resource(node, r) {
    const name = node.field("name");
    if (name) readLocal(node, r, readDeclaredType(node.field("type"), r));
    const resource = name ? r.lookUp(name.text) : r.read(node.children[0]);
    r.imply(memberOf(resource, "close", "function"), { text: "close", line: node.line });
  },
  catch_formal_parameter: (node, r) => readLocal(node, r, r.readAll(node.child("catch_type")?.children)[0]),
  enhanced_for_statement: (node, r) =>
    r.inBlock(() => {
      const items = r.read(node.field("value"));
      r.imply(memberOf(items, "iterator", "function"), { text: "iterator", line: node.line });
      const content = { type: readDeclaredType(node.field("type"), r), value: itemOf(items, "each") };
      declareLocal(r, node.field("name")?.text ?? "", content);
      r.read(node.field("body"));
    }),
  instanceof_expression(node, r) {
    const [, type] = r.readAll(node.except("name"));
    if (node.field("name")) readLocal(node, r, type);
  },
  lambda_expression: (node, r) =>
    declareFunction(r, { node, name: undefined, kind: undefined }, () => {
      const list = node.field("parameters");
      for (const parameter of list?.type === "identifier" ? [list] : (list?.children ?? []))
        readParameter(parameter, r);
      r.read(node.field("body"));
    }),
  method_invocation: readInvocation,
  method_reference(node, r) {
    const owner = r.read(node.children[0]);
    if (!node.child("new")) r.member(owner, node.children.at(-1), "function");
  },
  explicit_constructor_invocation(node, r) {
    const keyword = node.field("constructor");
    r.read(node.field("object"));
    const type = keyword?.type === "this" ? (r.place.self ?? UNKNOWN) : findSuperclass(r);
    r.refer("use", type, { text: keyword?.text ?? "", line: node.line });
    r.call(type, node, node.field("arguments")?.children);
  },
  object_creation_expression: readCreation,
  array_creation_expression: (node, r) => instanceOf(arrayOf(r.readAll(node.children)[0] ?? UNKNOWN)),
  field_access(node, r) {
    const [object, field] = [r.read(node.field("object")), node.field("field")];
    return field?.type === "this" ? instanceOf(object) : r.member(object, field, "value");
  },
  array_access: subscript,
  cast_expression: castTo("type"),
  ternary_expression: conditional,
  element_value_pair: only("value"),
  labeled_statement: (node, r) => r.read(node.children[1]),
};

export const JAVA: ParsedLanguage = {
  name: "java",
  extensions: ["java"],
  semantics: {
    seesMembers: true,
    hasOverloads: true,
    builtIns: /^/,
    itemMembers: anyOf("element get getFirst getLast getOrDefault getValue next orElse orElseThrow peek poll pop take"),
    viewMembers: anyOf("filter findAny findFirst iterator listIterator sorted stream subList values"),
    link: () => ({
      // Modules of one repository may each have a class of the same name.
      choose: (candidates, from) => findNearest(candidates, ({ path }) => path, from),
      opens: [{ kind: "namespace", name: "java.lang" }],
    }),
  },
  contexts: MEMBER_CONTEXTS,
  read: readBy("java", { rules: RULES }, shareTop),
};

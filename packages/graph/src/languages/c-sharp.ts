import { walkBranches } from "../preprocess/read-preprocessed.ts";
import { block, builtInType, castTo, conditional, firstChild, forAll, ignore } from "../read/common-rules.ts";
import { findSuper, literalOf, nothing, subscript } from "../read/common-rules.ts";
import { declareFunction, declareLocal, declareParameter, declareType, declareTypeParameter } from "../read/declare.ts";
import { declareVariable, define, findSuperclass, inherit, openNamespace, shareTop } from "../read/declare.ts";
import { arrayOf, CONSTRUCTOR, generic, instanceOf, itemOf, stripGeneric, UNKNOWN } from "../read/facts.ts";
import type { FunctionTerm, Term, TypeTerm, Wanted } from "../read/facts.ts";
import { readLoose } from "../read/loose.ts";
import { Reader, type Rule } from "../read/reader.ts";
import type { SyntaxNode } from "../read/syntax-node.ts";
import { findNearest, type Folder } from "../resolve/folder.ts";
import { anyOf, MEMBER_CONTEXTS, type Linker, type ParsedLanguage } from "./language.ts";

/** A value of one of these types has the members of the type's argument, at least once it is awaited. */
const WRAPPERS = anyOf("Task ValueTask Nullable");

/** Reads `Name` or `Name<T>`, as a member of `of` if that is given. */
function readSimpleName(node: SyntaxNode | undefined, r: Reader, wants?: Wanted, of?: Term): Term {
  if (node?.type !== "generic_name") return of ? r.member(of, node, wants) : r.name(node, wants);
  const [name, list] = node.children;
  const args = list?.children.map((arg) => readType(arg, r)) ?? [];
  if (!name || WRAPPERS.test(name.text)) return args[0] ?? UNKNOWN;
  const plain = r.lookUp(name.text, wants, of);
  const term = r.refer(
    "use",
    plain.kind === "name" || plain.kind === "member" ? { ...plain, typeArity: args.length } : plain,
    name,
  );
  return generic(term, args);
}

/** The grammar has one kind of node for the names of types and of values. */
function readType(node: SyntaxNode | undefined, r: Reader): Term {
  if (node?.type === "identifier" || node?.type === "generic_name")
    return node.text === "dynamic" ? UNKNOWN : readSimpleName(node, r, "type");
  return r.read(node);
}

function readDeclaredType(node: SyntaxNode | undefined, r: Reader): Term | undefined {
  return !node || node.type === "implicit_type" ? undefined : readType(node, r);
}

function readTypeParameters(node: SyntaxNode, r: Reader, type?: TypeTerm): void {
  const list = node.child("type_parameter_list")?.children ?? [];
  const declared = new Map(
    list.map((one, index) => [one.field("name")?.text, declareTypeParameter(r, one.field("name"), type && index)]),
  );
  if (type) type.arity = list.length;
  for (const {
    children: [name, ...bounds],
  } of node.children.filter((child) => child.type === "type_parameter_constraints_clause"))
    declared.get(name?.text)?.bounds.push(...bounds.map((bound) => readType(bound.field("type"), r)));
}

function readParameters(list: SyntaxNode | undefined, r: Reader): void {
  if (list?.type === "implicit_parameter") declareParameter(r, list.text);
  for (const node of list?.children.filter(({ type }) => type === "parameter") ?? []) {
    declareParameter(
      r,
      node.field("name")?.text ?? "",
      readDeclaredType(node.field("type"), r),
      node.child("=") && "optional",
    );
    r.readAll(node.except("name", "type"));
  }
  // The grammar gives a `params` array no node of its own.
  const rest = list?.field("name");
  if (rest) declareParameter(r, rest.text, readType(list?.field("type"), r), "rest");
}

/** An extension method is also a member of its first parameter's type, with one parameter fewer. */
function addExtension(r: Reader, fn: FunctionTerm): void {
  const [first, ...parameters] = fn.parameters;
  const method = { ...fn, parameters, least: fn.least - 1, most: fn.most - 1 };
  const scope = { kind: "type", parent: r.place.scope, names: new Map([[fn.name, [method]]]) } as const;
  r.parts.push({ owner: first?.type ?? UNKNOWN, scope, supers: [] });
}

const UNREAD = new Set(["type_parameter_list", "type_parameter_constraints_clause", "explicit_interface_specifier"]);

const readMethod =
  (kind: string | undefined): Rule =>
  (node, r) => {
    const name = node.field("name") ?? node.field("operator") ?? node.child("this", "operator");
    const key = kind === "constructor" ? CONSTRUCTOR : undefined;
    const isHidden =
      kind === "destructor" ||
      node.child("explicit_interface_specifier") ||
      (key && /\bstatic\b/.test(node.child("modifier")?.text ?? ""));
    const fn = declareFunction(r, { node, name, kind, key, bindIn: isHidden ? null : undefined }, (own) => {
      readTypeParameters(node, r);
      own.type = readDeclaredType(node.field("returns") ?? node.field("type"), r);
      readParameters(node.field("parameters"), r);
      if (node.field("accessors")) declareLocal(r, "value", { type: own.type });
      r.readAll(node.except("name", "returns", "type", "parameters").filter(({ type }) => !UNREAD.has(type)));
    });
    if (kind === "property" || kind === "event") fn.isGetter = true;
    if (node.field("parameters")?.children[0]?.child("modifier")?.text === "this") addExtension(r, fn);
    return fn;
  };

/** The parameters after a type's name are in view throughout it, and a record's are its properties. */
function readPrimaryConstructor(node: SyntaxNode, r: Reader): void {
  for (const parameter of node.child("parameter_list")?.children ?? []) {
    const kind = node.type === "record_declaration" ? "property" : undefined;
    declareVariable(
      r,
      { node: parameter, name: parameter.field("name"), kind },
      { type: readType(parameter.field("type"), r) },
    );
  }
}

/** Reads a type's supertypes, and the call of the first one's constructor that may stand among them. */
function readBases(node: SyntaxNode, r: Reader, { supers }: TypeTerm): void {
  for (const base of node.child("base_list")?.children ?? []) {
    const [name, list] =
      base.type === "primary_constructor_base_type"
        ? base.children
        : base.type === "argument_list"
          ? [undefined, base]
          : [base];
    if (name) supers.push(inherit(r, name, readType(name, r)));
    if (list) r.call(supers[0] ?? UNKNOWN, base, list.children);
  }
}

/** Makes one part of a partial class stand for the whole, from here to the end of its body. */
function joinParts(r: Reader, type: TypeTerm): void {
  const { name, arity: typeArity, scope, supers } = type;
  type.isPartial = true;
  scope.owner = { kind: "name", name, wants: "type", typeArity, scope: scope.parent ?? r.top };
  r.parts.push({ owner: scope.owner, scope, supers });
  r.place = { ...r.place, self: scope.owner };
}

const readClass =
  (kind: string): Rule =>
  (node, r) => {
    declareType(
      r,
      { node, name: node.field("name"), kind },
      {
        readHead(type) {
          r.readAll(node.children.filter((child) => child.type === "attribute_list"));
          readTypeParameters(node, r, type);
          readBases(node, r, type);
        },
        readBody(type) {
          if (node.children.some((child) => child.type === "modifier" && child.text === "partial")) joinParts(r, type);
          readPrimaryConstructor(node, r);
          r.readChildren(node.field("body"));
        },
      },
    );
  };

/** Reads a value that is given to something of a declared type, which `new()` then stands for. */
function readValue(node: SyntaxNode | undefined, r: Reader, type: Term | undefined): Term {
  if (node?.type !== "implicit_object_creation_expression" || !type) return r.read(node);
  r.call(type, node, node.child("argument_list")?.children);
  r.read(node.child("initializer_expression"));
  return instanceOf(type);
}

/** Reads variables, which are fields of the kind "field" if they have a `statement` to be listed by. */
function readVariables(node: SyntaxNode | undefined, r: Reader, statement?: SyntaxNode): void {
  const type = readDeclaredType(node?.field("type"), r);
  for (const declarator of node?.except("type") ?? []) {
    const [name, ...rest] = declarator.children;
    const read = () => readValue(rest.at(-1), r, type);
    if (statement) declareVariable(r, { node: statement, name, kind: "field" }, { type, readValue: read });
    else if (name?.type === "identifier") declareLocal(r, name.text, { type, value: read() });
    else {
      const value = read();
      for (const [index, part] of (name?.children ?? []).entries())
        declareLocal(r, part.text, { value: itemOf(value, index) });
    }
  }
}

const readNamespace: Rule = (node, r) => {
  const name = node.field("name");
  const place = {
    outer: define(r, { node, name, kind: "namespace" }),
    scope: openNamespace(r, name?.text.split(".") ?? []),
  };
  // `namespace X;` holds the rest of its file.
  if (node.field("body")) r.within(place, () => r.readChildren(node.field("body")));
  else r.place = { ...r.place, ...place };
};

const readUsing: Rule = (node, r) => {
  const [alias, target] = [node.field("name"), node.children.at(-1)];
  const before = r.sites.length;
  const term = readType(target, r);
  r.sites.length = before;
  const text = target?.field("name")?.text ?? target?.text ?? "";
  r.refer("import", term, { text, line: node.line });
  if (alias && alias !== target) r.bind(alias.text, term);
  else r.open(term, node.child("global") ? r.exports : undefined);
};

const readInvocation: Rule = (node, r) => {
  const callee = node.field("function");
  if (callee?.text === "nameof") return r.read(node.field("arguments"));
  const term = r.read(callee);
  // A method's type arguments do not change which method it is.
  return callee && r.call(stripGeneric(term), callee, node.field("arguments")?.children);
};

const readCreation: Rule = (node, r) => {
  const name = node.field("type");
  const type = readType(name, r);
  r.call(type, name ?? node.parts[0] ?? node, node.child("argument_list")?.children);
  for (const item of node.child("initializer_expression")?.children ?? []) {
    const isMember = item.field("left")?.type === "identifier";
    if (isMember) r.member(instanceOf(type), item.field("left"));
    r.read(isMember ? item.field("right") : item);
  }
  return instanceOf(type);
};

/** `this` and `base` are keywords to the grammar, and have no node of their own. */
function readReceiver({ parts: [first] }: SyntaxNode, r: Reader): Term {
  if (first?.type === "this") return r.findSelf();
  return first?.type === "base" ? findSuper(r) : r.read(first);
}

const declareTyped: Rule = (node, r) => {
  const type = readDeclaredType(node.field("type"), r);
  if (node.field("name")) declareLocal(r, node.field("name")?.text ?? "", { type });
  r.readAll(node.except("type", "name"));
};

const RULES: Record<string, Rule> = {
  ...forAll(
    "block for_statement using_statement catch_clause switch_section switch_expression_arm query_expression",
    block,
  ),
  ...forAll("parenthesized_expression await_expression postfix_unary_expression assignment_expression", firstChild),
  ...forAll("identifier generic_name", (node, r) => readSimpleName(node, r)),
  ...forAll("nullable_type pointer_type ref_type", (node, r) => readType(node.field("type"), r)),
  ...forAll("string_literal verbatim_string_literal interpolated_string_expression", literalOf("string")),
  ...forAll("field_declaration event_field_declaration", (node, r) =>
    readVariables(node.child("variable_declaration"), r, node),
  ),
  ...forAll("namespace_declaration file_scoped_namespace_declaration", readNamespace),
  ...forAll("lambda_expression anonymous_method_expression", readMethod(undefined)),
  ...forAll("operator_declaration conversion_operator_declaration", readMethod("operator")),
  ...forAll("property_declaration indexer_declaration", readMethod("property")),
  ...forAll("object_creation_expression implicit_object_creation_expression", readCreation),
  ...forAll("declaration_pattern declaration_expression catch_declaration recursive_pattern", declareTyped),
  ...forAll("goto_statement preproc_region preproc_pragma", ignore),
  ERROR: readLoose,
  integer_literal: literalOf("int"),
  boolean_literal: literalOf("bool"),
  null_literal: nothing,
  predefined_type: builtInType,
  array_type: (node, r) => arrayOf(readType(node.field("type"), r)),
  qualified_name: (node, r) => readSimpleName(node.field("name"), r, "type", readType(node.field("qualifier"), r)),
  alias_qualified_name: (node, r) => readSimpleName(node.field("name"), r, "type", { kind: "namespace", name: "" }),
  class_declaration: readClass("class"),
  interface_declaration: readClass("interface"),
  struct_declaration: readClass("struct"),
  record_declaration: readClass("record"),
  enum_declaration: readClass("enum"),
  enum_member_declaration: (node, r) =>
    declareVariable(
      r,
      { node, name: node.field("name"), kind: "constant" },
      { type: r.place.self, readValue: () => r.read(node.field("value")) },
    ),
  delegate_declaration: (node, r) =>
    declareVariable(r, { node, name: node.field("name"), kind: "delegate" }, { isAlias: true }),
  method_declaration: readMethod("method"),
  constructor_declaration: readMethod("constructor"),
  destructor_declaration: readMethod("destructor"),
  local_function_statement: readMethod("function"),
  event_declaration: readMethod("event"),
  constructor_initializer(node, r) {
    const type = node.child("base") ? findSuperclass(r) : (r.place.self ?? UNKNOWN);
    r.refer("use", type, { text: node.child("base", "this")?.text ?? "", line: node.line });
    r.call(type, node, node.child("argument_list")?.children);
  },
  variable_declaration: (node, r) => readVariables(node, r),
  foreach_statement: (node, r) =>
    r.inBlock(() => {
      const content = {
        type: readDeclaredType(node.field("type"), r),
        value: itemOf(r.read(node.field("right")), "each"),
      };
      const left = node.field("left");
      if (left?.type === "identifier") declareLocal(r, left.text, content);
      else for (const name of left?.children ?? []) declareLocal(r, name.text, {});
      r.read(node.field("body"));
    }),
  ...forAll("from_clause join_clause let_clause", (node, r) => {
    const [first, second, third] = node.children;
    const [name, source] = node.field("type") ? [second, third] : [first, second];
    const [type, value] = [readDeclaredType(node.field("type"), r), r.read(source)];
    declareLocal(r, name?.text ?? "", { type, value: node.type === "let_clause" ? value : itemOf(value, "each") });
    r.readAll(node.children.slice(node.field("type") ? 3 : 2));
  }),
  using_directive: readUsing,
  invocation_expression: readInvocation,
  argument(node, r) {
    const value = node.child("this") ? r.findSelf() : r.read(node.except("name")[0]);
    // An argument with a name may stand anywhere, so its type says nothing about an overload.
    return node.field("name") ? UNKNOWN : value;
  },
  member_access_expression: (node, r) => readSimpleName(node.field("name"), r, undefined, readReceiver(node, r)),
  conditional_access_expression(node, r) {
    const [receiver, binding] = [readReceiver(node, r), node.children.at(-1)];
    return binding?.field("name")
      ? readSimpleName(binding.field("name"), r, undefined, receiver)
      : void r.read(binding);
  },
  element_access_expression: subscript,
  cast_expression: castTo("type"),
  as_expression: castTo("right"),
  conditional_expression: conditional,
  ...forAll("arrow_expression_clause return_statement", (node, r) => readValue(node.children[0], r, r.place.fn?.type)),
  attribute(node, r) {
    const name = node.field("name");
    if (name?.type === "identifier")
      r.refer("use", r.lookUp(name.text.replace(/(Attribute)?$/, "Attribute"), "type"), name);
    r.readAll(node.except("name"));
  },
};

function link({ facts }: Folder): Linker {
  return {
    opens: [...facts.values()].flatMap(({ exports }) => exports.opens ?? []),
    choose(candidates, from) {
      const byArity = Map.groupBy(candidates, ({ term }) => (term.kind === "type" ? term.arity : 0));
      // The first part of a partial class stands for all of it.
      return [...byArity.values()].flatMap((group) =>
        group.every(({ term }) => term.kind === "type" && term.isPartial)
          ? group.slice(0, 1)
          : findNearest(group, ({ path }) => path, from),
      );
    },
  };
}

export const C_SHARP: ParsedLanguage = {
  name: "c_sharp",
  extensions: ["cs"],
  semantics: {
    seesMembers: true,
    hasOverloads: true,
    itemMembers: anyOf(
      "Current Dequeue Find First FirstOrDefault Last LastOrDefault Peek Pop Single SingleOrDefault Value",
    ),
    viewMembers: anyOf("Distinct OrderBy Skip Take ToArray ToList Values Where"),
    link,
  },
  contexts: MEMBER_CONTEXTS,
  async read(text) {
    const r = new Reader(text, { rules: RULES });
    shareTop(r);
    // This gathers the file's global usings.
    r.exports = { kind: "block", parent: r.top };
    await walkBranches(r, "c_sharp");
    return r.finish();
  },
};

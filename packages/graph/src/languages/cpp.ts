import { readPreprocessed, type Dialect } from "../preprocess/read-preprocessed.ts";
import { block, forAll, nothing, self } from "../read/common-rules.ts";
import { declareFunction, declareLocal, declareVariable, define, nameTerm, openNamespace } from "../read/declare.ts";
import { CONSTRUCTOR, generic, instanceOf, itemOf, memberOf, stripGeneric, UNKNOWN, type Term } from "../read/facts.ts";
import type { Reader, Rule } from "../read/reader.ts";
import type { SyntaxNode } from "../read/syntax-node.ts";
import { C_RULES, C_SEMANTICS, readDeclaration, readDeclarator, readDeclaredType, readParameters } from "./c.ts";
import { readCall as readPlainCall, readTagged, STATEMENTS, TEMPLATES, type ReadInitial } from "./c.ts";
import type { ParsedLanguage } from "./language.ts";

/** Reads `name`, `name<T>` or `a::name`, as a member of `of` if that is given. */
function readQualified(node: SyntaxNode | undefined, r: Reader, of?: Term, isScope = false): Term {
  if (!node) return { kind: "namespace", name: "" };
  if (node.type === "qualified_identifier")
    return readQualified(node.field("name"), r, readQualified(node.field("scope"), r, of, true), isScope);
  if (node.type.startsWith("template_")) {
    const term = readQualified(node.field("name"), r, of, isScope);
    return generic(term, r.readAll(node.field("arguments")?.children));
  }
  if (!/identifier$|_name$/.test(node.type)) return r.read(node);
  const wants = isScope || node.type === "type_identifier" ? "type" : undefined;
  return of ? r.member(of, node, wants) : r.name(node, wants);
}

/** A variable of a class's type is made by one of its constructors, though the text has no call. */
const readInitial: ReadInitial = (declarator, r, type) => {
  const value = declarator.field("value") ?? declarator.field("parameters");
  if (value && !/^(argument|parameter|initializer)_list$/.test(value.type)) return r.read(value);
  const args = (value?.children ?? []).map((arg) =>
    arg.type === "parameter_declaration" ? r.name(arg.find("type_identifier")) : r.read(arg),
  );
  const isPlain = (value ? declarator.field("declarator") : declarator)?.type === "identifier";
  if (type && isPlain && type.kind !== "builtIn")
    r.imply(stripGeneric(type), { text: nameTerm(type), line: declarator.line }, args);
  return undefined;
};

const readCall: Rule = (node, r) => {
  const callee = node.field("function");
  const template = callee?.field("name")?.type === "template_function" ? callee.field("name") : callee;
  const name = template?.type === "template_function" ? (template.field("name")?.text ?? "") : "";
  if (!/^(\w+_cast|make_unique|make_shared)$/.test(name)) return readPlainCall(node, r);
  const [type = UNKNOWN] = r.readAll(template?.field("arguments")?.children);
  const args = r.readAll(node.field("arguments")?.children);
  if (name.endsWith("_cast")) return instanceOf(type);
  r.imply(type, { text: nameTerm(type), line: node.line }, args);
  r.refer("call", { kind: "builtIn", name }, { text: name, line: node.line });
  return instanceOf(generic({ kind: "builtIn", name: "pointer" }, [type]));
};

const readNamespace: Rule = (node, r) => {
  const name = node.field("name");
  const before = r.declared.length;
  // What an inline namespace holds is in the one around it.
  const scope = openNamespace(r, name && !node.child("inline") ? name.text.replaceAll(/\s/g, "").split("::") : []);
  r.within({ scope, outer: define(r, { node, name, kind: "namespace" }) ?? r.place.outer }, () =>
    r.readChildren(node.field("body")),
  );
  if (!name) for (const term of r.declared.slice(before)) term.isStatic = true;
};

const readUsing: Rule = (node, r) => {
  const target = node.children.at(-1);
  const isNamespace = node.child("namespace") !== undefined;
  const term = readQualified(target, r, undefined, isNamespace);
  if (isNamespace) r.open(term);
  // `using Base::Base` brings the constructors.
  else if (term.kind === "member" && term.name === nameTerm(term.of))
    r.bind(CONSTRUCTOR, memberOf(term.of, CONSTRUCTOR));
  else if (term.kind === "member") r.bind(term.name, term);
};

const RULES: Record<string, Rule> = {
  ...C_RULES,
  ...forAll("qualified_identifier template_type template_function", (node, r) => readQualified(node, r)),
  ...forAll("if_statement while_statement switch_statement", block),
  this: self,
  nullptr: nothing,
  declaration: readDeclaration("variable", readInitial),
  class_specifier: readTagged("class"),
  namespace_definition: readNamespace,
  namespace_alias_definition: (node, r) =>
    r.bind(node.field("name")?.text ?? "", r.lookUp(node.children.at(-1)?.text ?? "", "type")),
  using_declaration: readUsing,
  alias_declaration: (node, r) =>
    declareVariable(
      r,
      { node, name: node.field("name"), kind: "type" },
      { isAlias: true, readValue: () => r.read(node.field("type")) },
    ),
  concept_definition: (node, r) =>
    declareVariable(
      r,
      { node, name: node.field("name"), kind: "concept" },
      { isAlias: true, readValue: () => void r.readAll(node.except("name")) },
    ),
  template_declaration(node, r) {
    for (const child of node.except("parameters")) {
      TEMPLATES.set(child, node.field("parameters"));
      r.read(child);
    }
  },
  // A friend is no member, so only a body that it has here is read.
  friend_declaration: (node, r) => r.within({ scope: r.top }, () => r.read(node.child("function_definition"))),
  field_initializer(node, r) {
    const [name, list] = node.children;
    const term = readQualified(name, r);
    const args = r.readAll(list?.children);
    if (name) r.imply(stripGeneric(term), { text: nameTerm(term), line: name.line }, args);
  },
  call_expression: readCall,
  compound_literal_expression(node, r) {
    const type = r.read(node.field("type"));
    r.imply(stripGeneric(type), { text: nameTerm(type), line: node.line }, r.readAll(node.field("value")?.children));
    return instanceOf(type);
  },
  new_expression(node, r) {
    const name = node.field("type");
    const type = r.read(name);
    r.readAll(node.except("type", "arguments"));
    if (name && type.kind !== "builtIn") r.call(type, name, node.field("arguments")?.children);
    else r.read(node.field("arguments"));
    return instanceOf(type);
  },
  field_expression(node, r) {
    const [value, field] = [r.read(node.field("argument")), node.field("field")];
    // `a.Base::f()` names the class to look in.
    if (field?.type === "qualified_identifier") return r.read(field);
    return readQualified(field, r, node.child("->") && value !== r.findSelf() ? itemOf(value, "target") : value);
  },
  for_range_loop: (node, r) =>
    r.inBlock(() => {
      const content = { type: readDeclaredType(node, r), value: itemOf(r.read(node.field("right")), "each") };
      const { name } = readDeclarator(node.field("declarator"));
      declareLocal(r, name?.text ?? "", content);
      for (const part of name?.children ?? []) declareLocal(r, part.text, {});
      r.readAll(node.except("type", "declarator", "right"));
    }),
  catch_clause: (node, r) =>
    declareFunction(r, { node, name: undefined, kind: undefined }, () => {
      readParameters(node.field("parameters"), r);
      r.read(node.field("body"));
    }),
  lambda_expression: (node, r) =>
    declareFunction(r, { node, name: undefined, kind: undefined }, () => {
      readParameters(node.field("declarator")?.field("parameters"), r);
      r.readAll(node.except("declarator"));
    }),
};

export const CPP_DIALECT: Dialect = { grammar: "cpp", rules: RULES, hasMacros: true };

export const CPP: ParsedLanguage = {
  name: "cpp",
  extensions: ["cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "hxx", "inl"],
  semantics: C_SEMANTICS,
  contexts: [...STATEMENTS, "class C { § };", "void f() { try {} § }"],
  read: (text) => readPreprocessed(text, () => CPP_DIALECT),
};

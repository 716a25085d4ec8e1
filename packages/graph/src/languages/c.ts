import { linkIncludes } from "../link/includes.ts";
import { readPreprocessed, type Dialect } from "../preprocess/read-preprocessed.ts";
import { block, builtInType, castTo, conditional, firstChild, forAll, lastChild } from "../read/common-rules.ts";
import { nothing, only, useName, useType } from "../read/common-rules.ts";
import {
  declareFunction,
  declareLocal,
  declareParameter,
  declareType,
  declareTypeParameter,
  declareVariable,
} from "../read/declare.ts";
import { extendType, findScope, inherit, readName } from "../read/declare.ts";
import { arrayOf, CALL_OPERATOR, CONSTRUCTOR, itemOf, UNKNOWN, type Term, type TypeTerm } from "../read/facts.ts";
import { readLoose } from "../read/loose.ts";
import type { Reader, Rule } from "../read/reader.ts";
import { SyntaxNode } from "../read/syntax-node.ts";
import { anyOf, type ParsedLanguage, type Semantics } from "./language.ts";

interface Declarator {
  readonly name: SyntaxNode | undefined;
  /** These name the class or the namespace in `A::B::name`. */
  readonly owners: readonly string[];
  /** This is set if a function is declared, and not a pointer to one. */
  readonly signature: SyntaxNode | undefined;
  /** It is a pointer to a function, or returns one. */
  readonly isFunctionPointer: boolean;
  readonly isArray: boolean;
  /** These are the sizes of arrays and the like. */
  readonly others: readonly SyntaxNode[];
}

/** C puts a name at the heart of its declarator: `*(*name[2])(int)`. What wraps it last says if it is a function. */
export function readDeclarator(top: SyntaxNode | undefined): Declarator {
  const wrappers: SyntaxNode[] = [];
  let name = top;
  while (name?.type.endsWith("declarator") && name.type !== "structured_binding_declarator") {
    if (!/^(parenthesized|init|attributed)_/.test(name.type)) wrappers.push(name);
    name =
      name.field("declarator") ??
      name.children.findLast(({ type }) => /declarator$|identifier$|_name$|^template_/.test(type));
  }
  const owners: string[] = [];
  for (let next = name?.field("name"); name && next; [name, next] = [next, next.field("name")])
    owners.push(...name.fields("scope").map((scope) => (scope.field("name") ?? scope).text));
  const signature = name?.type === "operator_cast" ? name.find("abstract_function_declarator") : wrappers.at(-1);
  const isFunction = signature?.type.endsWith("function_declarator") && name !== undefined;
  const isFunctionPointer = wrappers
    .slice(0, isFunction ? -1 : undefined)
    .some(({ type }) => type.endsWith("function_declarator"));
  const others = wrappers.flatMap((wrapper) => wrapper.fields("size"));
  // The name of a conversion ends with its type.
  if (name?.type === "operator_cast")
    name = new SyntaxNode(name.source, name.type, name.start, signature?.start ?? name.end);
  const isArray = wrappers.some(({ type }) => type === "array_declarator");
  return { name, owners, signature: isFunction ? signature : undefined, isFunctionPointer, isArray, others };
}

/** Reads the type that a declaration starts with. Returns undefined for `auto`, whose type is that of its value. */
export function readDeclaredType(node: SyntaxNode, r: Reader): Term | undefined {
  const type = node.field("type");
  return !type || type.type === "placeholder_type_specifier" ? undefined : r.read(type);
}

/** A template's parameters stand before its declaration, in whose scope they are declared. */
export const TEMPLATES = new WeakMap<SyntaxNode, SyntaxNode | undefined>();

function readTemplateParameters(node: SyntaxNode, r: Reader, type?: TypeTerm): void {
  for (const [position, parameter] of (TEMPLATES.get(node)?.children ?? []).entries()) {
    const name = parameter.type.includes("type_parameter")
      ? parameter.child("type_identifier")
      : readDeclarator(parameter.field("declarator")).name;
    declareTypeParameter(r, name, type && position);
  }
}

export function readParameters(list: SyntaxNode | undefined, r: Reader): void {
  for (const node of list?.parts ?? []) {
    const { name, isFunctionPointer, signature } = readDeclarator(node.field("declarator"));
    const mode = /^\.\.\.$|variadic/.test(node.type) ? "rest" : node.field("default_value") && "optional";
    if ((!node.isNamed && !mode) || node.text === "void") continue;
    const type = readDeclaredType(node, r);
    declareParameter(
      r,
      node.type === "identifier" ? node.text : (name?.text ?? ""),
      isFunctionPointer || signature ? undefined : type,
      mode,
    );
    r.read(node.field("default_value"));
  }
}

const hasWord = (node: SyntaxNode, word: string) =>
  node.children.some(({ type, text }) => type === "storage_class_specifier" && text === word);

/** Declares something as a member of the class or the namespace that `owners` name, if they name one. */
function declareIn<T>(r: Reader, owners: readonly string[], declare: () => T): T {
  const owner = owners.reduce<Term | undefined>((of, name) => r.lookUp(name, "type", of), undefined);
  return owner ? extendType(r, owner, [], declare) : declare();
}

function readFunction(node: SyntaxNode, r: Reader, { name, owners, signature, isFunctionPointer }: Declarator): void {
  const isDefinition = node.type === "function_definition";
  const isConstructor =
    !node.field("type") &&
    name?.text === (owners.at(-1) ?? (r.place.scope.owner?.kind === "type" && r.place.scope.owner.name));
  const key = isConstructor ? CONSTRUCTOR : name?.text.replaceAll(" ", "") === "operator()" ? CALL_OPERATOR : undefined;
  // A prototype inside a function hides nothing, since it names the same function.
  const bindIn = r.place.fn ? null : undefined;
  const declare = () =>
    declareFunction(
      r,
      { node, name, owner: owners, key, bindIn, kind: isDefinition ? "function" : "prototype" },
      (fn) => {
        fn.isPrototype = !isDefinition;
        fn.isStatic = hasWord(node, "static");
        readTemplateParameters(node, r);
        const trailing = signature?.child("trailing_return_type");
        const type = trailing ? r.read(trailing.children[0]) : readDeclaredType(node, r);
        fn.type = isFunctionPointer ? undefined : type;
        readParameters(signature?.field("parameters"), r);
        if (isDefinition) r.readAll(node.except("type", "declarator"));
      },
    );
  declareIn(r, owners, declare);
}

/** Reads what a variable is set to. C++ may call a constructor for that. */
export type ReadInitial = (declarator: SyntaxNode, r: Reader, type: Term | undefined) => Term | undefined;

const readPlainInitial: ReadInitial = (declarator, r) => declarator.field("value") && r.read(declarator.field("value"));

/** Returns the type that a declarator makes of the one that its declaration starts with. Pointers make no difference. */
function applyDeclarator(type: Term | undefined, { isFunctionPointer, isArray }: Declarator): Term | undefined {
  if (isFunctionPointer) return undefined;
  return type && isArray ? arrayOf(type) : type;
}

export const readDeclaration =
  (kind: string, readInitial = readPlainInitial): Rule =>
  (node, r) => {
    const declarators = node.fields("declarator").map((whole) => ({ whole, ...readDeclarator(whole) }));
    // In a function of C++, `Lock lock(mutex);` declares a variable.
    const mayDeclareFunction = !r.place.fn || r.syntax === C_DIALECT || node.field("type")?.type === "primitive_type";
    const functions = declarators.filter(({ signature }) => signature && mayDeclareFunction);
    for (const declarator of functions) readFunction(node, r, declarator);
    if (functions.length > 0 && functions.length === declarators.length) return;
    const [type, { self }] = [readDeclaredType(node, r), r.place];
    // The members of a struct or a union with no name are those of the type around it.
    if (declarators.length === 0 && type?.kind === "type" && !type.definition && self?.kind === "type")
      self.supers.push(type);
    for (const declarator of declarators.filter(({ signature }) => !(signature && mayDeclareFunction))) {
      const { whole, name, owners, others } = declarator;
      const heading = {
        node,
        name,
        kind,
        owner: owners,
        bindIn: owners.length > 0 ? null : undefined,
      };
      r.readAll([...others, ...node.fields("default_value")]);
      // In a condition, the value is the declaration's and not its declarator's.
      const readValue = () => (node.field("value") ? r.read(node.field("value")) : readInitial(whole, r, type));
      const content = { type: applyDeclarator(type, declarator), readValue };
      if (r.place.fn && hasWord(node, "extern")) continue;
      for (const part of name?.type === "structured_binding_declarator" ? name.children : [])
        declareLocal(r, part.text, {});
      const variable = declareVariable(r, heading, content);
      variable.isStatic = hasWord(node, "static");
      variable.isPrototype = hasWord(node, "extern");
    }
  };

const readTypedef: Rule = (node, r) => {
  let type: Term | undefined;
  for (const declarator of node.fields("declarator")) {
    const { name, signature, isFunctionPointer } = readDeclarator(declarator);
    const readValue = () => {
      type ??= r.read(node.field("type"));
      return signature || isFunctionPointer ? UNKNOWN : type;
    };
    declareVariable(r, { node, name, kind: "type" }, { isAlias: true, readValue });
  }
};

/** Reads `struct name`, with its members if it has them here. */
export const readTagged =
  (kind: string): Rule =>
  (node, r) => {
    const [written, body] = [node.field("name"), node.field("body")];
    if (!body) return r.read(written);
    const { name, owners } = readDeclarator(written);
    const around = r.place.scope;

    const declare = () =>
      declareType(
        r,
        {
          node,
          name,
          kind,
          owner: owners,
          bindIn: written?.type === "template_type" ? null : undefined,
        },
        {
          readHead(type) {
            readTemplateParameters(node, r, type);
            for (const base of node.child("base_class_clause")?.children ?? [])
              if (base.type !== "access_specifier") type.supers.push(inherit(r, base));
          },
          readBody({ scope }) {
            r.readChildren(body);
            // A plain enum's constants are in view beside it.
            for (const [key, [term]] of kind === "enum" && !node.child("class") ? (scope.names ?? []) : [])
              if (term) r.bind(key, term, around);
          },
        },
      );
    const type = declareIn(r, owners, declare);
    // In C, a struct that is declared inside another is in view beside that one.
    if (name && around.kind === "type" && r.syntax === C_DIALECT)
      r.bind(
        readName(name),
        type,
        findScope(r, (scope) => scope.kind !== "type" && scope.kind !== "block"),
      );
    return type;
  };

export const readCall: Rule = (node, r) => {
  // `(*f)(x)` calls f.
  let callee = node.field("function");
  while (callee?.type === "parenthesized_expression" || callee?.type === "pointer_expression")
    callee = callee.children[0];
  if (!callee) return r.readChildren(node);
  const term = r.read(callee);
  // A decompiler casts an address to a function's type, which says nothing about the function.
  return r.call(callee.type === "cast_expression" ? UNKNOWN : term, callee, node.field("arguments")?.children);
};

export const C_RULES: Record<string, Rule> = {
  ...forAll("compound_statement for_statement", block),
  ...forAll("primitive_type sized_type_specifier", builtInType),
  ...forAll("parenthesized_expression comma_expression", lastChild),
  ...forAll("assignment_expression update_expression", firstChild),
  ...forAll("pointer_expression subscript_expression", (node, r) => {
    const [value = UNKNOWN] = r.readAll(node.children);
    return node.child("&") ? value : itemOf(value, node.child("*") || r.syntax === C_DIALECT ? "target" : "index");
  }),
  ...forAll("cast_expression compound_literal_expression", castTo("type")),
  ERROR: readLoose,
  identifier: useName,
  type_identifier: useType,
  null: nothing,
  function_definition(node, r) {
    const declarator = readDeclarator(node.field("declarator"));
    if (declarator.signature && !r.place.fn) return readFunction(node, r, declarator);
    // Inside a function, this is a macro before a block.
    if (declarator.signature && declarator.name) r.call(r.name(declarator.name), declarator.name);
    r.readAll(node.except("declarator"));
  },
  declaration: readDeclaration("variable"),
  field_declaration: readDeclaration("field"),
  type_definition: readTypedef,
  struct_specifier: readTagged("struct"),
  union_specifier: readTagged("union"),
  enum_specifier: readTagged("enum"),
  enumerator: (node, r) =>
    declareVariable(
      r,
      { node, name: node.field("name"), kind: "constant" },
      { readValue: () => void r.read(node.field("value")) },
    ),
  type_descriptor: only("type"),
  macro_type_specifier(node, r) {
    const name = node.field("name");
    if (name) r.call(r.name(name), name, node.fields("type"));
  },
  call_expression: readCall,
  field_expression: (node, r) => r.member(itemOf(r.read(node.field("argument")), "target"), node.field("field")),
  conditional_expression: conditional,
};

export const C_DIALECT: Dialect = { grammar: "c", rules: C_RULES, hasMacros: true };

export const C_SEMANTICS: Semantics = {
  seesMembers: true,
  hasOverloads: true,
  builtIns: anyOf("std"),
  itemMembers: anyOf("at back front get second top value"),
  link: linkIncludes,
};

export const STATEMENTS = ["§", "§;", "void f() { § }", "void f() { §; }", "int x = §;"];

/** A decompiler writes a program of C++ into a .c file, with names such as `Cart::add`. Such a file is read as `cpp`. */
export function defineC(cpp: Dialect): ParsedLanguage {
  const read = (text: string) =>
    readPreprocessed(text, (code) => {
      const isDecompiled = code.some(
        ({ text: mark }, at) =>
          mark === "::" && /^\w/.test(code[at - 1]?.text ?? "") && /^[\w~`]/.test(code[at + 1]?.text ?? ""),
      );
      return isDecompiled ? cpp : C_DIALECT;
    });
  return { name: "c", extensions: ["c"], semantics: C_SEMANTICS, contexts: STATEMENTS, read };
}

import { block, builtInType, castTo, firstChild, forAll, ignore, literalOf, only } from "../read/common-rules.ts";
import { subscript } from "../read/common-rules.ts";
import { declareFunction, declareLocal, declareModule, declareParameter, declareType } from "../read/declare.ts";
import {
  declareTypeParameter,
  declareVariable,
  define,
  extendType,
  findScope,
  importModule,
  inherit,
} from "../read/declare.ts";
import { arrayOf, generic, instanceOf, itemOf, literal, memberOf, tupleOf, UNKNOWN } from "../read/facts.ts";
import type { Scope, Term, Wanted } from "../read/facts.ts";
import { readLoose } from "../read/loose.ts";
import { readBy } from "../read/read-tree.ts";
import type { Reader, Rule } from "../read/reader.ts";
import type { SyntaxNode } from "../read/syntax-node.ts";
import { linkCrates } from "../link/crates.ts";
import { anyOf, type ParsedLanguage } from "./language.ts";

/** A value of one of these types has the members of the type's argument. */
const POINTERS = anyOf("Arc Box Cow MutexGuard Pin Rc Ref RefMut RwLockReadGuard RwLockWriteGuard");

const isModule = ({ kind, owner }: Scope) => kind === "block" && owner !== undefined;

/** Returns the module that a path starting with `self` or `super` means. */
function findModule(r: Reader, keyword: string): Term {
  const own = findScope(r, isModule);
  const scope = keyword === "super" && own.parent ? r.within({ scope: own.parent }, () => findScope(r, isModule)) : own;
  return scope.owner ?? { kind: "module", name: own === r.top ? keyword : "self", scope: r.top };
}

/** Returns the term for a path of an import, which goes on from `start` if that is given. It makes no site. */
function readPath(node: SyntaxNode | undefined, r: Reader, wants?: Wanted, start?: Term): Term {
  if (!node) return start ?? { kind: "module", name: "crate", scope: r.top };
  const [prefix, name] = [node.field("path"), node.field("name")];
  if (node.type.startsWith("scoped_") && name)
    return readPath(name, r, wants, prefix ? readPath(prefix, r, "type", start) : start);
  if (start) return node.type === "self" ? start : memberOf(start, node.text, wants);
  if (node.type === "self" || node.type === "super") return findModule(r, node.type);
  return node.type === "identifier" && node.text !== "Self" ? r.lookUp(node.text, wants) : r.read(node);
}

const readScoped: Rule = (node, r) => {
  const [prefix, name] = [node.field("path"), node.field("name")];
  const isName = prefix?.type === "identifier" && prefix.text !== "Self";
  const owner = isName ? r.name(prefix, "type") : prefix?.type === "self" ? findModule(r, "self") : r.read(prefix);
  if (!prefix) return r.name(name, "type");
  return name?.type === "super"
    ? memberOf(owner, "super")
    : r.member(owner, name, node.type === "scoped_type_identifier" ? "type" : undefined);
};

function readUse(node: SyntaxNode | undefined, r: Reader, start?: Term): void {
  if (!node) return;
  if (node.type === "use_list") return node.children.forEach((item) => readUse(item, r, start));
  if (node.type === "scoped_use_list")
    return readUse(node.field("list"), r, readPath(node.field("path"), r, "type", start));
  const path =
    node.type === "use_wildcard" ? node.children[0] : node.type === "use_as_clause" ? node.field("path") : node;
  const term = readPath(path, r, undefined, start);
  const name = term.kind === "member" || term.kind === "name" ? term.name : (path?.text ?? "");
  r.refer("import", term, { text: name, line: node.line });
  if (node.type === "use_wildcard") r.open(term);
  else if (term.kind !== "name" || node.field("alias")) r.bind(node.field("alias")?.text ?? name, term);
}

const readModule: Rule = (node, r) => {
  const [name, body] = [node.field("name"), node.field("body")];
  const heading = { node, name, kind: "module" };
  if (body) return declareModule(r, heading, () => r.readChildren(body));
  const definition = define(r, heading);
  const module: Term = {
    kind: "module",
    name: `./${[...(definition?.scope ?? []), name?.text].join("/")}`,
    scope: r.top,
  };
  if (name) r.bind(name.text, r.refer("import", module, name));
};

function readTypeParameters(node: SyntaxNode, r: Reader, of: "type" | "function"): void {
  const list = node.field("type_parameters")?.children.filter(({ type }) => type === "type_parameter") ?? [];
  const declared = new Map(
    list.map((one, index) => [
      one.field("name")?.text,
      declareTypeParameter(r, one.field("name"), of === "type" ? index : undefined),
    ]),
  );
  for (const one of [...list, ...(node.child("where_clause")?.children ?? [])]) {
    const bounds = r.readAll(one.field("bounds")?.children);
    declared.get((one.field("name") ?? one.field("left"))?.text)?.bounds.push(...bounds);
  }
}

/** Gives each name in a pattern its part of `value`. */
function readPattern(node: SyntaxNode | undefined, r: Reader, value: Term): void {
  if (!node) return;
  const isBinding = /^(shorthand_field_)?identifier$/.test(node.type) && !/^[A-Z]/.test(node.text);
  if (isBinding) return declareLocal(r, node.text, { value });
  if (!node.type.endsWith("_pattern")) return void r.read(node);
  const type = node.field("type");
  const owner = type ? instanceOf(r.read(type)) : value;
  for (const [index, part] of node.except("type", "condition").entries()) {
    const field = part.field("name")?.text;
    if (field) readPattern(part.field("pattern") ?? part.field("name"), r, memberOf(owner, field, "value"));
    else if (type)
      readPattern(part, r, /^(Some|Ok)$/.test(type.text) ? itemOf(value, 0) : memberOf(owner, `${index}`, "value"));
    else readPattern(part, r, /^(tuple|slice)_/.test(node.type) ? itemOf(value, index) : value);
  }
  r.read(node.field("condition"));
}

const readFunction: Rule = (node, r) =>
  declareFunction(r, { node, name: node.field("name"), kind: "function" }, (fn) => {
    readTypeParameters(node, r, "function");
    for (const parameter of node.field("parameters")?.children ?? []) {
      const isTyped = parameter.type === "parameter";
      const variable = declareParameter(r, "", isTyped ? r.read(parameter.field("type")) : undefined);
      readPattern(isTyped ? parameter.field("pattern") : parameter, r, variable);
    }
    fn.type = r.read(node.field("return_type"));
    r.read(node.field("body"));
  });

function readFields(body: SyntaxNode | undefined, r: Reader): void {
  if (body?.type !== "ordered_field_declaration_list") return r.readChildren(body);
  for (const [index, node] of body.fields("type").entries())
    declareVariable(r, { node, name: undefined, kind: undefined, key: `${index}` }, { type: r.read(node) });
}

const readType =
  (kind: string): Rule =>
  (node, r) => {
    const outer = r.place.self;
    declareType(
      r,
      { node, name: node.field("name"), kind },
      {
        readHead({ supers }) {
          readTypeParameters(node, r, "type");
          // A variant has the methods of its enum.
          if (kind === "variant" && outer) supers.push(outer);
          for (const bound of node.field("bounds")?.children ?? [])
            if (bound.type !== "lifetime") supers.push(inherit(r, bound));
        },
        readBody: () => readFields(node.field("body"), r),
      },
    );
  };

const readImpl: Rule = (node, r) => {
  const [type, trait] = [node.field("type"), node.field("trait")];
  const definition = define(r, { node, name: type?.find("type_identifier") ?? type, kind: "impl" });
  r.within({ scope: { kind: "block", parent: r.place.scope }, outer: definition, holder: definition }, () => {
    readTypeParameters(node, r, "type");
    const supers = trait ? [inherit(r, trait)] : [];
    extendType(r, r.read(type), supers, () => {
      r.readChildren(node.field("body"));
      // A type has the methods of what it dereferences to.
      if (trait?.text.endsWith("Deref")) supers.push(...(r.place.scope.names?.get("Target") ?? []));
    });
  });
};

const declares =
  (kind: string, isAlias = false): Rule =>
  (node, r) => {
    const type = r.read(node.field("type"));
    const content = isAlias
      ? { isAlias, readValue: () => type }
      : { type, readValue: () => r.read(node.field("value")) };
    declareVariable(r, { node, name: node.field("name"), kind }, content);
  };

const readLet: Rule = (node, r) => {
  const [value, type] = [r.read(node.field("value")), node.field("type") && r.read(node.field("type"))];
  r.read(node.field("alternative"));
  readPattern(node.field("pattern"), r, type ? instanceOf(type) : value);
};

const readCall: Rule = (node, r) => {
  const written = node.field("function");
  const callee = written?.type === "generic_function" ? written.field("function") : written;
  if (!callee) return UNKNOWN;
  r.read(written?.field("type_arguments"));
  const isMethod = callee.type === "field_expression";
  const receiver = isMethod ? r.read(callee.field("value")) : UNKNOWN;
  const term = isMethod ? r.member(receiver, callee.field("field"), "function") : r.read(callee);
  const site = r.recast("call", term, callee);
  const args = r.readAll(node.field("arguments")?.children);
  const result = r.pass(site, term, []);
  if (term.kind !== "member") return result;
  if (term.of.kind === "name" && POINTERS.test(term.of.name)) return args[0];
  return term.name === "clone" ? receiver : result;
};

/** A macro outside a function is taken to be in view everywhere. Its name is kept apart from all others by its "!". */
const readMacro: Rule = (node, r) => {
  const bindIn: Scope = r.place.fn ? r.place.scope : { kind: "file", parent: r.top, namespace: "" };
  if (!r.place.fn) r.shared.push(bindIn);
  const name = node.field("name");
  const macro = declareFunction(r, { node, name, kind: "macro", bindIn, key: `${name?.text}!` }, () => {
    for (const rule of node.children) r.read(rule.field("right"));
  });
  macro.isStatic = true;
};

const readInvocation: Rule = (node, r) => {
  const path = node.field("macro");
  const name = path?.field("name") ?? path;
  const macro = r.lookUp(`${name?.text}!`);
  // With a path, it is a library's unless that leads into the folder.
  const crate =
    path?.field("path")?.type === "identifier" ? r.lookUp(path.field("path")?.text ?? "", "type") : undefined;
  if (name) r.refer("call", crate ? memberOf(crate, `${name.text}!`) : macro, name);
  r.read(node.child("token_tree"));
};

const readGeneric: Rule = (node, r) => {
  const type = r.read(node.field("type"));
  const args = r.readAll(node.field("type_arguments")?.children.filter((arg) => arg.type !== "lifetime"));
  return "name" in type && POINTERS.test(type.name) ? args[0] : generic(type, args);
};

const RULES: Record<string, Rule> = {
  ...forAll("if_expression while_expression", block),
  ...forAll("function_item function_signature_item", readFunction),
  ...forAll("scoped_identifier scoped_type_identifier", readScoped),
  ...forAll("generic_type generic_type_with_turbofish", readGeneric),
  ...forAll("let_declaration let_condition", readLet),
  ...forAll("token_tree token_repetition", readLoose),
  ...forAll("attribute_item inner_attribute_item lifetime label visibility_modifier", ignore),
  ...forAll("parenthesized_expression await_expression unary_expression bracketed_type bounded_type", firstChild),
  ...forAll("reference_type pointer_type", only("type")),
  ...forAll("dynamic_type abstract_type", only("trait")),
  ...forAll("type_item associated_type", declares("type", true)),
  ...forAll("identifier type_identifier", (node, r) =>
    node.text === "Self" ? r.place.self : r.name(node, node.type === "identifier" ? undefined : "type"),
  ),
  block: (node, r) => r.inBlock(() => r.readAll(node.children).at(-1)),
  self: (_, r) => r.findSelf(),
  super: (_, r) => findModule(r, "super"),
  crate: (_, r) => readPath(undefined, r),
  metavariable: ({ text }, r) => (text === "$crate" ? readPath(undefined, r) : UNKNOWN),
  string_literal: literalOf("str"),
  primitive_type: builtInType,
  array_type: (node, r) => arrayOf(r.readAll(node.children)[0] ?? UNKNOWN),
  tuple_type: (node, r) => tupleOf(r.readAll(node.children)),
  tuple_expression: (node, r) => literal("tuple", r.readAll(node.children)),
  qualified_type: only("alias", "type"),
  use_declaration: (node, r) => readUse(node.field("argument"), r),
  extern_crate_declaration(node, r) {
    const name = node.field("name")?.text ?? "";
    r.bind(node.field("alias")?.text ?? name, importModule(r, name, node));
  },
  mod_item: readModule,
  struct_item: readType("struct"),
  union_item: readType("union"),
  enum_item: readType("enum"),
  enum_variant: readType("variant"),
  trait_item: readType("trait"),
  impl_item: readImpl,
  field_declaration: declares("field"),
  const_item: declares("constant"),
  static_item: declares("variable"),
  closure_expression: readFunction,
  macro_definition: readMacro,
  macro_invocation: readInvocation,
  for_expression: (node, r) =>
    r.inBlock(() => {
      readPattern(node.field("pattern"), r, itemOf(r.read(node.field("value")), "each"));
      r.read(node.field("body"));
    }),
  match_expression(node, r) {
    const value = r.read(node.field("value"));
    for (const arm of node.field("body")?.children ?? []) {
      r.inBlock(() => {
        readPattern(arm.field("pattern"), r, value);
        r.read(arm.field("value"));
      });
    }
  },
  call_expression: readCall,
  field_expression(node, r) {
    const [value, field] = [r.read(node.field("value")), node.field("field")];
    return field?.type === "integer_literal" ? memberOf(value, field.text, "value") : r.member(value, field, "value");
  },
  index_expression: subscript,
  reference_expression: only("value"),
  try_expression: (node, r) => itemOf(r.read(node.children[0]), 0),
  struct_expression: castTo("name"),
  type_cast_expression: castTo("type"),
};

export const RUST: ParsedLanguage = {
  name: "rust",
  extensions: ["rs"],
  semantics: {
    seesPackages: true,
    builtIns: anyOf(`
      AsRef Box Clone Copy Default Drop Eq Err Fn FnMut FnOnce From Into IntoIterator Iterator None Ok Option Ord PartialEq
      PartialOrd Result Send Sized Some String Sync ToString Vec alloc core drop std`),
    makers: anyOf("new with_capacity"),
    itemMembers: anyOf("borrow borrow_mut expect unwrap unwrap_or unwrap_or_default unwrap_or_else"),
    viewMembers: anyOf(`
      as_mut as_ref as_slice cloned copied filter first get get_mut into_iter iter iter_mut last lock map_err next ok ok_or
      ok_or_else pop rev take values values_mut`),
    manifests: /^Cargo\.toml$/,
    link: linkCrates,
  },
  contexts: ["§", "fn f() { § }"],
  read: readBy("rust", { rules: RULES }),
};

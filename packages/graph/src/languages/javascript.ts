import { block, conditional, forAll, ignore, lastChild, literalOf } from "../read/common-rules.ts";
import { nothing, returnStatement, self, subscript, superOfSelf, useName } from "../read/common-rules.ts";
import {
  declareFunction,
  declareParameter,
  declareType,
  declareTypeParameter,
  declareVariable,
} from "../read/declare.ts";
import {
  extendType,
  findScope,
  findSuperclass,
  importModule,
  inherit,
  readName,
  returnValue,
  type Heading,
} from "../read/declare.ts";
import { CONSTRUCTOR, either, instanceOf, itemOf, literal, memberOf, UNKNOWN } from "../read/facts.ts";
import type { Scope, Term, TypeTerm } from "../read/facts.ts";
import { readBy } from "../read/read-tree.ts";
import type { Reader, Rule } from "../read/reader.ts";
import type { SyntaxNode } from "../read/syntax-node.ts";
import { anyOf, CLAUSES, type ParsedLanguage, type Semantics } from "./language.ts";
import { linkNodeModules, OWN_MODULE, WHOLE_MODULE } from "../link/node-modules.ts";

const FUNCTIONS = new Set(["arrow_function", "function_expression", "generator_function"]);

const isFunction = (node: SyntaxNode | undefined) => FUNCTIONS.has(node?.type ?? "");

/** Gives each name in a pattern its part of `value`. */
function readPattern(
  r: Reader,
  node: SyntaxNode | undefined,
  value: Term,
  give: (name: string, value: Term) => void,
): void {
  if (!node) return;
  if (node.type.endsWith("assignment_pattern")) {
    readPattern(r, node.field("left"), either([value, r.read(node.field("right"))]), give);
  } else if (node.type === "object_pattern") {
    for (const part of node.children) {
      const key = part.type === "pair_pattern" ? part.field("key") : (part.field("left") ?? part);
      const member = key?.type.includes("property_identifier") ? r.member(value, key) : UNKNOWN;
      readPattern(r, part.field("value") ?? part, member, give);
    }
  } else if (node.type === "array_pattern" || node.type === "rest_pattern") {
    for (const [index, part] of node.children.entries())
      readPattern(r, part, node.type === "array_pattern" ? itemOf(value, index) : UNKNOWN, give);
  } else if (node.type.includes("identifier")) give(node.text, value);
  else r.read(node);
}

const bindVariable = (r: Reader, scope?: Scope) => (name: string, value: Term) =>
  r.bind(name, { kind: "variable", name, values: [value] }, scope);

export function readTypeParameters(node: SyntaxNode, r: Reader, of: "type" | "function"): void {
  for (const [position, parameter] of (node.field("type_parameters")?.children ?? []).entries()) {
    const { bounds } = declareTypeParameter(r, parameter.field("name"), of === "type" ? position : undefined);
    bounds.push(...r.readAll(parameter.field("constraint")?.children));
    r.read(parameter.field("value"));
  }
}

function readParameter(node: SyntaxNode, r: Reader): void {
  const pattern = node.field("pattern") ?? node.field("left") ?? node;
  const isPlain = pattern.type === "identifier";
  const parameter = declareParameter(r, isPlain ? pattern.text : "", node.field("type") && r.read(node.field("type")));
  parameter.values.push(...r.readAll([...node.fields("value"), ...node.fields("right")]));
  r.readAll(node.fields("decorator"));
  if (!isPlain) readPattern(r, pattern, parameter, bindVariable(r));
  const isField = node.child("accessibility_modifier", "readonly") !== undefined;
  if (isField)
    r.bind(
      pattern.text,
      parameter,
      findScope(r, ({ kind }) => kind === "type"),
    );
}

/** Reads any kind of function. `heading` is that of whatever gives it its name. */
export function readFunction(node: SyntaxNode, r: Reader, heading: Heading) {
  return declareFunction(r, heading, (fn) => {
    const [body, own] = [node.field("body"), node.field("name")];
    if (own && isFunction(node)) r.bind(own.text, fn);
    readTypeParameters(node, r, "function");
    for (const parameter of node.field("parameters")?.children ?? node.fields("parameter")) readParameter(parameter, r);
    if (node.field("return_type")) fn.type = r.read(node.field("return_type"));
    if (!body) fn.isPrototype = true;
    else if (body.type === "statement_block") r.readChildren(body);
    else returnValue(r, r.read(body));
  });
}

/** Reads a function with a `this` of its own. One whose name starts with a capital is taken for a constructor. */
function readPlainFunction(node: SyntaxNode, r: Reader, heading: Heading): Term {
  if (node.type === "arrow_function") return readFunction(node, r, heading);
  const [name, outer] = [readName(heading.name), { bindIn: r.place.scope, ...heading }];
  const read = () => readFunction(node, r, outer);
  return /^[A-Z]/.test(name) && outer.bindIn
    ? extendType(r, r.lookUp(name), [], read)
    : r.within({ self: undefined }, read);
}

export function readClass(node: SyntaxNode, r: Reader, heading: Heading): Term {
  r.readAll(node.fields("decorator"));
  return declareType(r, heading, {
    readHead(type) {
      if (node.type === "class" && node.field("name")) r.bind(readName(node.field("name")), type);
      readTypeParameters(node, r, "type");
      type.isInterface = heading.kind === "interface";
      const clauses = node.child("class_heritage", "extends_type_clause")?.children ?? [];
      for (const base of clauses.flatMap((clause) => (clause.type.endsWith("_clause") ? clause.children : clause))) {
        if (base.type !== "type_arguments") type.supers.push(inherit(r, base));
        else type.supers.push({ kind: "generic", of: type.supers.pop() ?? UNKNOWN, args: r.readAll(base.children) });
      }
    },
    readBody: () => r.readChildren(node.field("body")),
  });
}

/** Reads a function or a class that takes its name from where it is put. Returns undefined for any other value. */
function readNamedValue(value: SyntaxNode | undefined, r: Reader, heading: Omit<Heading, "kind">): Term | undefined {
  if (value?.type === "class") return readClass(value, r, { ...heading, kind: "class" });
  return value && isFunction(value) ? readFunction(value, r, { ...heading, kind: "function" }) : undefined;
}

function readDeclarator(node: SyntaxNode, r: Reader, bindIn: Scope): void {
  const [name, value] = [node.field("name"), node.field("value")];
  const type = node.field("type") && r.read(node.field("type"));
  if (name?.type !== "identifier")
    return readPattern(r, name, type ? instanceOf(type) : r.read(value), bindVariable(r, bindIn));
  if (value && isFunction(value)) readPlainFunction(value, r, { node, name, kind: "function", bindIn });
  else if (!readNamedValue(value, r, { node, name, bindIn }))
    declareVariable(r, { node, name, kind: "variable", bindIn }, { type, readValue: () => value && r.read(value) });
}

export const readField: Rule = (node, r) => {
  const [key, value] = [node.field("name") ?? node.field("property"), node.field("value")];
  const name = key?.type === "computed_property_name" ? void r.read(key) : key;
  r.readAll(node.fields("decorator"));
  const type = node.field("type") && r.read(node.field("type"));
  if (!readNamedValue(value, r, { node, name }))
    declareVariable(r, { node, name, kind: "field" }, { type, readValue: () => value && r.read(value) });
};

export function readMethod(node: SyntaxNode, r: Reader, owner?: readonly string[]): void {
  const name = node.field("name");
  if (name?.type === "computed_property_name") r.read(name);
  const key = name?.text === "constructor" ? CONSTRUCTOR : undefined;
  const fn = readFunction(node, r, {
    node,
    name,
    kind: "method",
    owner,
    key,
    bindIn: node.child("set") ? null : undefined,
  });
  if (node.child("get")) fn.isGetter = true;
}

/** Binds an object's members in `scope`. Only its methods have it as `this`. */
function readMembers(node: SyntaxNode, r: Reader, scope: Scope, owner?: readonly string[]): void {
  for (const part of node.children) {
    const [key, value] = [part.field("key"), part.field("value")];
    const name = key?.type === "computed_property_name" ? void r.read(key) : key;
    const inner = value?.type === "arrow_function" ? {} : { self: scope.owner };
    if (part.type === "method_definition") r.within({ scope, self: scope.owner }, () => readMethod(part, r, owner));
    else if (part.type === "shorthand_property_identifier") r.bind(part.text, r.name(part), scope);
    else if (!r.within(inner, () => readNamedValue(value, r, { node: part, name, owner, bindIn: scope }))) {
      const term = r.read(value ?? part);
      if (name) r.bind(readName(name), { kind: "variable", name: readName(name), values: [term] }, scope);
    }
  }
}

const readObject: Rule = (node, r) => {
  const scope: Scope = { kind: "type", parent: r.place.scope };
  const type: TypeTerm = { kind: "type", name: "", scope, supers: [], arity: 0 };
  scope.owner = type;
  const before = r.declared.length;
  readMembers(node, r, scope);
  if (r.declared.length > before) r.declared.push(type);
  return instanceOf(type);
};

/** Returns the names in `a.B` or `a.B.prototype`. */
function nameOwner(node: SyntaxNode | undefined): string[] {
  return node && /^[\w$.]{1,200}$/.test(node.text) ? node.text.replace(/\.prototype$/, "").split(".") : [];
}

/** Gives a prototype the members of an object that is written out. */
function mixIn(r: Reader, prototype: SyntaxNode, members: SyntaxNode): Term {
  extendType(r, r.read(prototype), [], () => readMembers(members, r, r.place.scope, nameOwner(prototype)));
  return UNKNOWN;
}

/** Reads `this.name = value`. */
function assignField(node: SyntaxNode, r: Reader, target: SyntaxNode, value: SyntaxNode | undefined): Term {
  const name = target.field("property");
  const term = readNamedValue(value, r, { node, name, bindIn: null }) ?? r.read(value);
  const scope = findScope(r, ({ owner }) => owner !== undefined && owner === r.place.self);
  r.read(target);
  if (scope.kind === "type") r.assign(readName(name), term, scope);
  return term;
}

/** Older and bundled code defines by assigning: `exports.x = …`, `X.prototype.y = …` or `app.z = function …`. */
function assignMember(node: SyntaxNode, r: Reader, target: SyntaxNode, value: SyntaxNode | undefined): Term {
  const [object, name] = [target.field("object"), target.field("property")];
  const path = object && object.end - object.start < 200 ? object.text : "";
  if (target.text === "module.exports") return exportWhole(r, r.read(value), [WHOLE_MODULE, "default"]);
  if (/^(module\.)?exports$/.test(path)) {
    const heading = { node, name, bindIn: r.exports };
    return (
      readNamedValue(value, r, heading) ??
      declareVariable(r, { ...heading, kind: "export" }, { readValue: () => r.read(value) })
    );
  }
  if (path === "this") return assignField(node, r, target, value);
  if (name?.text === "prototype" && value?.type === "object") return mixIn(r, target, value);
  const isAlias = value?.type === "identifier" && /^[A-Z]\w*$/.test(path);
  if (!isAlias && !path.endsWith(".prototype") && !isFunction(value) && value?.type !== "class") {
    r.read(target);
    return r.read(value);
  }
  const heading = { node, name, owner: nameOwner(object) };
  // In `A.a = A.b = f`, the second is not a part of the first.
  const chained = value?.type === "assignment_expression" ? r.read(value) : undefined;
  const readValue = () => chained ?? r.read(value);
  return extendType(
    r,
    r.read(object),
    [],
    () => readNamedValue(value, r, heading) ?? declareVariable(r, { ...heading, kind: "field" }, { readValue }),
  );
}

function exportWhole(r: Reader, value: Term, names: readonly string[]): Term {
  for (const name of names) r.bind(name, value, r.exports);
  if (names.includes(WHOLE_MODULE)) r.open(value, r.exports);
  return value;
}

const readAssignment: Rule = (node, r) => {
  const [target, value] = [node.field("left"), node.field("right")];
  if (target?.type === "member_expression") return assignMember(node, r, target, value);
  const name = target?.type === "identifier" ? target : undefined;
  const named = name && readNamedValue(value, r, { node, name, bindIn: null });
  const term = named ?? r.read(value);
  if (!named) r.name(name);
  readPattern(r, target, term, (one, part) => r.assign(one, part));
  return term;
};

function readModule(r: Reader, source: SyntaxNode): Term {
  // A file that imports is a module, so its names are not global.
  r.exports.names ??= new Map();
  return importModule(r, readName(source), source);
}

/** Returns what a call of a function's own `call`, `apply` or `bind` gives, and records the call that the first two make. */
function followIndirect(r: Reader, callee: Term, result: Term, line: number): Term {
  if (callee.kind !== "member" || (callee.of.kind !== "name" && callee.of.kind !== "member")) return result;
  if (callee.name === "call" || callee.name === "apply") r.imply(callee.of, { text: callee.of.name, line });
  return callee.name === "bind" ? callee.of : result;
}

const readCall: Rule = (node, r) => {
  const [callee, list] = [node.field("function"), node.field("arguments")];
  const args = list?.type === "arguments" ? list.children : node.fields("arguments");
  const source = args[0]?.type === "string" ? args[0] : undefined;
  if (!callee) return UNKNOWN;
  if (source && callee.type === "import") return readModule(r, source);
  if (source && callee.text === "require") return memberOf(readModule(r, source), WHOLE_MODULE);
  const [target, members] = args;
  const isMixin = members?.type === "object" && target?.text.endsWith(".prototype") && callee.text === "Object.assign";
  if (isMixin && target) mixIn(r, target, members);
  r.read(node.field("type_arguments"));
  const term = callee.type === "super" ? r.refer("use", findSuperclass(r), callee) : r.read(callee);
  return followIndirect(r, term, r.call(term, callee, isMixin ? args.slice(2) : args), callee.lastLine);
};

/** Binds `{ a as b }` of an import or an export. With no `module`, the names are the file's own. */
function readSpecifiers(list: SyntaxNode | undefined, r: Reader, module: Term | undefined, scope: Scope): void {
  for (const specifier of list?.children ?? []) {
    const name = specifier.field("name");
    const term = module && name ? r.refer("import", memberOf(module, readName(name)), name) : r.name(name);
    r.bind(readName(specifier.field("alias") ?? name), term, scope);
  }
}

const readImport: Rule = (node, r) => {
  const clause = node.child("import_clause", "import_require_clause");
  const source = node.field("source") ?? clause?.field("source");
  const module = source ? readModule(r, source) : UNKNOWN;
  for (const part of clause?.except("source") ?? []) {
    if (part.type === "named_imports") readSpecifiers(part, r, module, r.top);
    else if (part.type === "namespace_import") r.bind(part.find("identifier")?.text ?? "", module);
    else r.bind(part.text, memberOf(module, clause?.field("source") ? WHOLE_MODULE : "default"));
  }
};

/** Reads a declaration, and returns the names that it declares. */
function readDeclaration(node: SyntaxNode, r: Reader): string[] {
  const before = r.top.names?.size ?? 0;
  r.read(node);
  const names = [node, ...node.children.filter(({ type }) => type === "variable_declarator")].flatMap((one) =>
    one.fields("name"),
  );
  // A pattern's names are found by what it has added. That would miss the second of a type and a constant with one name.
  const isPlain = names.length > 0 && names.every(({ type }) => type.endsWith("identifier"));
  return isPlain ? names.map(({ text }) => text) : [...(r.top.names?.keys() ?? [])].slice(before);
}

/** Reads `export default value`, or TypeScript's `export = value`. */
function readDefaultExport(node: SyntaxNode, r: Reader): void {
  const value = node.field("value") ?? node.children.at(-1);
  const name = value?.field("name") ?? node.child("default");
  const term = readNamedValue(value, r, { node, name, bindIn: null }) ?? r.read(value);
  exportWhole(r, term, node.child("default") ? ["default"] : [WHOLE_MODULE, "default"]);
}

const readExport: Rule = (node, r) => {
  const [source, declaration] = [node.field("source"), node.field("declaration")];
  // What a namespace exports is its member already.
  const scope: Scope = r.place.scope === r.top ? r.exports : { kind: "block" };
  const names = (scope.names ??= new Map<string, Term[]>());
  const module = source && readModule(r, source);
  const [clause, namespace] = [node.child("export_clause"), node.child("namespace_export")];
  r.readAll(node.fields("decorator"));
  if (clause) readSpecifiers(clause, r, module, scope);
  else if (module && namespace) r.bind(readName(namespace.children[0]), module, scope);
  else if (module) r.open(module, scope);
  else if (!declaration) readDefaultExport(node, r);
  else
    for (const name of readDeclaration(declaration, r))
      names.set(node.child("default") ? "default" : name, [r.lookUp(name)]);
};

const readElement: Rule = (node, r) => {
  const name = node.field("name");
  // A name in lower case is an HTML tag.
  if (name && !/^[a-z][\w-]*$/.test(name.text)) r.call(r.read(name), name);
  r.readAll(node.except("name"));
};

const declares =
  (findHome: (r: Reader) => Scope): Rule =>
  (node, r) => {
    for (const declarator of node.children) readDeclarator(declarator, r, findHome(r));
  };

export const JAVASCRIPT_RULES: Record<string, Rule> = {
  ...forAll("identifier shorthand_property_identifier", useName),
  ...forAll("null undefined", nothing),
  ...forAll("string template_string", literalOf("string")),
  ...forAll("number true false regex", literalOf("number")),
  ...forAll("statement_block for_statement switch_body", block),
  ...forAll("parenthesized_expression await_expression sequence_expression", lastChild),
  ...forAll("function_declaration generator_function_declaration", (node, r) =>
    readPlainFunction(node, r, { node, name: node.field("name"), kind: "function" }),
  ),
  ...forAll([...FUNCTIONS].join(" "), (node, r) =>
    readPlainFunction(node, r, { node, name: node.field("name"), kind: "function", bindIn: null }),
  ),
  ...forAll("jsx_opening_element jsx_self_closing_element", readElement),
  jsx_closing_element: ignore,
  this: self,
  super: superOfSelf,
  class_declaration: (node, r) => readClass(node, r, { node, name: node.field("name"), kind: "class" }),
  class: (node, r) => readClass(node, r, { node, name: node.field("name"), kind: "class", bindIn: null }),
  method_definition: readMethod,
  field_definition: readField,
  lexical_declaration: declares((r) => r.place.scope),
  variable_declaration: declares((r) => findScope(r, ({ kind, owner }) => kind === "function" || owner !== undefined)),
  object: readObject,
  array: (node, r) => literal("array", [either(r.readAll(node.children).filter(({ kind }) => kind !== "literal"))]),
  assignment_expression: readAssignment,
  call_expression: readCall,
  new_expression(node, r) {
    const type = node.field("constructor");
    const term = r.read(type);
    if (type) r.call(term, type, node.field("arguments")?.children);
    return instanceOf({ kind: "generic", of: term, args: r.readAll(node.field("type_arguments")?.children) });
  },
  member_expression(node, r) {
    const [written, name] = [node.field("object"), node.field("property")];
    const isOwnModule = written && written.end - written.start < 20 && /^(module\.)?exports$/.test(written.text);
    const object: Term = isOwnModule ? { kind: "module", name: OWN_MODULE, scope: r.top } : r.read(written);
    return name?.text === "prototype" ? instanceOf(object) : r.member(object, name);
  },
  subscript_expression: subscript,
  ternary_expression: conditional,
  binary_expression(node, r) {
    const sides = r.readAll(node.children);
    return node.child("||", "??") ? either(sides) : UNKNOWN;
  },
  return_statement: returnStatement,
  for_in_statement: (node, r) =>
    r.inBlock(() => {
      const items = r.read(node.field("right"));
      readPattern(r, node.field("left"), node.child("of") ? itemOf(items, "each") : UNKNOWN, bindVariable(r));
      r.read(node.field("body"));
    }),
  catch_clause: (node, r) =>
    r.inBlock(() => {
      readPattern(r, node.field("parameter"), UNKNOWN, bindVariable(r));
      r.read(node.field("body"));
    }),
  decorator(node, r) {
    const [inner] = node.children;
    if (inner) return inner.type === "call_expression" ? r.read(inner) : r.call(r.read(inner), inner);
    return UNKNOWN;
  },
  import_statement: readImport,
  export_statement: readExport,
};

export const SCRIPT_SEMANTICS: Semantics = {
  isDynamic: true,
  builtIns: anyOf(`
    Array Boolean Buffer Date Error JSON Map Math Number Object Promise Proxy Reflect RegExp Set String Symbol URL WeakMap
    console document exports fetch globalThis module process require setTimeout window Record ReadonlyArray`),
  itemMembers: anyOf("at find findLast get pop shift"),
  viewMembers: anyOf("concat filter reverse slice sort toReversed toSorted values"),
  manifests: /^(package|[jt]sconfig.*)\.json$/,
  link: linkNodeModules,
};

export const SCRIPT_CONTEXTS = ["§", "class C { § }", "({ § })", ...CLAUSES];

/** A script has no exports. In a module, they are not the same as its top level. */
export function beginScript(r: Reader): void {
  r.exports = { kind: "block", parent: r.top };
}

export const JAVASCRIPT: ParsedLanguage = {
  name: "javascript",
  extensions: ["js", "mjs", "cjs", "jsx"],
  semantics: SCRIPT_SEMANTICS,
  contexts: SCRIPT_CONTEXTS,
  read: readBy("javascript", { rules: JAVASCRIPT_RULES, isDynamic: true }, beginScript),
};

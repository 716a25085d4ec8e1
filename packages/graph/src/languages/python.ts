import { findSuper, firstChild, forAll, literalOf, nothing, returnStatement, useName } from "../read/common-rules.ts";
import { declareFunction, declareParameter, declareType, declareVariable, define, findScope } from "../read/declare.ts";
import { importModule, inherit, nameTerm, returnValue } from "../read/declare.ts";
import { CALL_OPERATOR, CONSTRUCTOR, either, generic, instanceOf, itemOf, literal, memberOf } from "../read/facts.ts";
import { tupleOf, UNKNOWN, type Scope, type Term } from "../read/facts.ts";
import { readBy } from "../read/read-tree.ts";
import type { Reader, Rule } from "../read/reader.ts";
import type { SyntaxNode } from "../read/syntax-node.ts";
import { dirname, findNearest, joinPath, listAncestors, type Folder } from "../resolve/folder.ts";
import { anyOf, type FoundModule, type Linker, type ParsedLanguage } from "./language.ts";

const SPECIAL_METHODS = new Map([
  ["__init__", CONSTRUCTOR],
  ["__call__", CALL_OPERATOR],
]);

/** A scope assigns these names in an outer one, because it has declared them `global` or `nonlocal`. */
const OUTER_NAMES = new WeakMap<Scope, Map<string, Scope>>();

/** Reads an annotation, in which a subscript gives type arguments and a string holds a name. */
function readType(node: SyntaxNode | undefined, r: Reader): Term {
  if (!node) return UNKNOWN;
  const [first, ...rest] = node.children;
  if (node.type === "type") return readType(first, r);
  if (node.type === "string") {
    const name = node.child("string_content");
    return name && /^[A-Za-z_]\w*$/.test(name.text) ? r.name(name) : UNKNOWN;
  }
  if (node.type === "union_type" || node.type === "binary_operator")
    return either(node.children.map((side) => readType(side, r)));
  if (node.type !== "subscript" && node.type !== "generic_type")
    return /(^|\.)(Any|object)$/.test(node.text) ? UNKNOWN : r.read(node);
  const type = r.read(first);
  const args = rest
    .flatMap((arg) => (arg.type === "type_parameter" ? arg.children : arg))
    .map((arg) => readType(arg, r));
  const name = first?.text.replace(/.*\./, "") ?? "";
  if (/^(Optional|Union)$/.test(name)) return either(args);
  if (/^(Annotated|ClassVar|Final|Awaitable)$/.test(name)) return args[0] ?? UNKNOWN;
  if (/^[Tt]ype$/.test(name)) return UNKNOWN;
  return /^[Tt]uple$/.test(name) && rest.every(({ text }) => !text.includes("..."))
    ? tupleOf(args)
    : generic(type, args);
}

/** Assigns to a name, which makes it a variable of the current scope. `statement` is given if an outline lists it. */
function assignName(r: Reader, name: SyntaxNode, content: { value?: Term; type?: Term }, statement?: SyntaxNode): void {
  const { value, type } = content;
  const heading = { node: statement ?? name, name, kind: statement && "variable" };
  const outer = OUTER_NAMES.get(r.place.scope)?.get(name.text);
  const known = r.place.scope.names?.get(name.text)?.find((term) => term.kind === "variable");
  if (!outer && !known) return void declareVariable(r, heading, { type, readValue: () => value });
  if (!outer) define(r, heading);
  if (outer) {
    r.assign(name.text, value ?? UNKNOWN, outer);
    r.name(name);
  } else if (value) known?.values.push(value);
}

function assign(
  r: Reader,
  target: SyntaxNode | undefined,
  content: { value?: Term; type?: Term },
  statement?: SyntaxNode,
): void {
  const { value = UNKNOWN, type } = content;
  if (target?.type === "identifier") return assignName(r, target, content, statement);
  if (target && /^(pattern_list|(tuple|list)(_pattern)?|as_pattern_target|list_splat_pattern)$/.test(target.type)) {
    const { children } = target;
    const hasRest = children.some((part) => part.type === "list_splat_pattern");
    const isWhole = target.type === "as_pattern_target" || target.type === "list_splat_pattern";
    const take = (index: number) => (isWhole ? value : itemOf(value, hasRest ? "each" : index));
    for (const [index, part] of children.entries())
      assign(r, part, { value: part.type === "list_splat_pattern" ? value : take(index) }, statement);
    return;
  }
  const term = r.read(target);
  const isOwn = term.kind === "member" && (term.of === r.findSelf() || nameTerm(term.of) === "self");
  const scope = findScope(r, ({ kind }) => kind === "type");
  if (isOwn && scope.kind === "type") r.assign(term.name, type ? instanceOf(type) : value, scope);
}

function readParameter(node: SyntaxNode, r: Reader, outer: Scope): void {
  const inOuter = (read: () => Term) => r.within({ scope: outer }, read);
  const type = node.field("type") && inOuter(() => readType(node.field("type"), r));
  const name = (node.field("name") ?? node).find("identifier");
  const isRest = node.source.text[node.start] === "*";
  if (!name) return;
  const parameter = declareParameter(r, name.text, isRest ? UNKNOWN : type);
  if (node.field("value")) parameter.values.push(inOuter(() => r.read(node.field("value"))));
}

function readFunction(node: SyntaxNode, r: Reader, decorators = ""): Term {
  const outer = r.place.scope;
  const name = node.field("name");
  const isAccessor = /\.(setter|deleter)\b/.test(decorators);
  const fn = declareFunction(r, { node, name, kind: "function", bindIn: isAccessor ? null : undefined }, (own) => {
    const parameters = node.field("parameters")?.children ?? [];
    const hasReceiver =
      outer.kind === "type" && name && !/@staticmethod\b/.test(decorators) && parameters[0]?.type === "identifier";
    const receiver = hasReceiver ? parameters.shift()?.text : undefined;
    const isOfClass = /@classmethod\b/.test(decorators) || /^__(new|init_subclass)__$/.test(own.name);
    if (receiver)
      r.bind(
        receiver,
        isOfClass ? { kind: "variable", name: receiver, values: [r.place.self ?? UNKNOWN] } : r.findSelf(),
      );
    for (const parameter of parameters) readParameter(parameter, r, outer);
    if (node.field("return_type")) own.type = r.within({ scope: outer }, () => readType(node.field("return_type"), r));
    const result = r.read(node.field("body"));
    if (node.type === "lambda") returnValue(r, result);
  });
  if (/@[\w.]*property\b/.test(decorators)) fn.isGetter = true;
  if (/@[\w.]*overload\b/.test(decorators)) fn.isPrototype = true;
  const key = outer.kind === "type" && SPECIAL_METHODS.get(fn.name);
  if (key) r.bind(key, fn);
  return fn;
}

const readClass: Rule = (node, r) =>
  declareType(
    r,
    { node, name: node.field("name"), kind: "class" },
    {
      readHead({ supers }) {
        for (const base of node.field("superclasses")?.children ?? []) {
          if (base.type === "keyword_argument" || base.text === "object") r.read(base);
          else supers.push(inherit(r, base, readType(base, r)));
        }
      },
      readBody: () => r.read(node.field("body")),
    },
  );

const readDecorated: Rule = (node, r) => {
  const [definition, decorators] = [node.field("definition"), node.except("definition")];
  const sites = decorators.flatMap(({ children: [inner] }) => {
    const term = r.read(inner);
    return inner && inner.type !== "call" ? [r.recast("call", term, inner)] : [];
  });
  const names = decorators.map(({ text }) => text.replace(/\(.*/s, "")).join(" ");
  const term = definition?.type === "function_definition" ? readFunction(definition, r, names) : r.read(definition);
  for (const site of sites) if (site) site.args = [term];
};

const readCall: Rule = (node, r) => {
  const [callee, list] = [node.field("function"), node.field("arguments")];
  if (!callee) return UNKNOWN;
  const result = r.call(
    r.read(callee),
    callee,
    list?.type === "argument_list" ? list.children : node.fields("arguments"),
  );
  return callee.type === "identifier" && callee.text === "super" ? findSuper(r) : result;
};

const readAssignment: Rule = (node, r) => {
  const value = node.field("right") && r.read(node.field("right"));
  assign(r, node.field("left"), { value, type: node.field("type") && readType(node.field("type"), r) }, node);
  return value;
};

const readLoop: Rule = (node, r) => {
  const [items = UNKNOWN] = r.readAll(node.fields("right"));
  assign(r, node.field("left"), { value: itemOf(items, "each") });
  r.readAll(node.except("left", "right"));
};

/** Its clauses come first, since they bind what its body uses. */
const readComprehension: Rule = (node, r) =>
  r.inBlock(() => {
    r.readAll(node.except("body"));
    return literal(node.type.startsWith("dictionary") ? "dict" : "list", [r.read(node.field("body"))]);
  });

/** Reads `value as name`. `derive` says what the name gets of the value. */
function readAs(node: SyntaxNode | undefined, r: Reader, derive: (value: Term) => Term): void {
  if (node?.type !== "as_pattern") return void r.read(node);
  assign(r, node.field("alias") ?? node.children[1], { value: derive(r.read(node.children[0])) });
}

function readDotted(node: SyntaxNode | undefined, r: Reader): Term {
  const [first, ...rest] = node?.children ?? [];
  return rest.reduce((of, name) => r.member(of, name), r.name(first));
}

const dotted = (node: SyntaxNode | undefined) => node?.text.replaceAll(/[\s\\]/g, "") ?? "";

const readImport: Rule = (node, r) => {
  for (const item of node.fields("name")) {
    const name = dotted(item.field("name") ?? item);
    const [module, alias] = [importModule(r, name, item), item.field("alias")];
    const [top = ""] = name.split(".");
    r.bind(alias?.text ?? top, alias || top === name ? module : { kind: "module", name: top, scope: r.top });
  }
};

const readImportFrom: Rule = (node, r) => {
  const module = importModule(r, dotted(node.field("module_name")), node);
  // A later star hides what an earlier one brought.
  if (node.child("wildcard_import")) (r.place.scope.opens ??= []).unshift(module);
  for (const item of node.fields("name")) {
    const name = item.field("name") ?? item;
    r.bind((item.field("alias") ?? name).text, r.refer("import", memberOf(module, name.text), name));
  }
};

const declareOuter: Rule = (node, r) => {
  const { scope } = r.place;
  const names = OUTER_NAMES.get(scope) ?? new Map<string, Scope>();
  OUTER_NAMES.set(scope, names);
  for (const { text } of node.children) names.set(text, (node.type === "nonlocal_statement" && scope.parent) || r.top);
};

const listOf =
  (name: string): Rule =>
  (node, r) =>
    literal(name, [either(r.readAll(node.children).filter(({ kind }) => kind !== "literal"))]);

const RULES: Record<string, Rule> = {
  ...forAll("string concatenated_string", literalOf("str")),
  ...forAll("integer float true false", literalOf("int")),
  ...forAll("parenthesized_expression await", firstChild),
  ...forAll("function_definition lambda", (node, r) => readFunction(node, r)),
  ...forAll("for_statement for_in_clause", readLoop),
  ...forAll("list_comprehension set_comprehension dictionary_comprehension generator_expression", readComprehension),
  ...forAll("global_statement nonlocal_statement", declareOuter),
  ...forAll("tuple expression_list", (node, r) => literal("tuple", r.readAll(node.children))),
  ...forAll("list set", listOf("list")),
  dictionary: listOf("dict"),
  pair: (node, r) => r.readAll(node.children)[1],
  identifier: useName,
  none: nothing,
  attribute: (node, r) => r.member(r.read(node.field("object")), node.field("attribute")),
  subscript(node, r) {
    const [container = UNKNOWN] = r.readAll(node.children);
    return node.child("slice") ? container : itemOf(container, "index");
  },
  call: readCall,
  keyword_argument: (node, r) => ({
    kind: "keyword",
    name: node.field("name")?.text ?? "",
    of: r.read(node.field("value")),
  }),
  conditional_expression: (node, r) => either(r.readAll(node.children).filter((_, index) => index !== 1)),
  boolean_operator: (node, r) => either(r.readAll(node.children)),
  class_definition: readClass,
  decorated_definition: readDecorated,
  assignment: readAssignment,
  named_expression(node, r) {
    const value = r.read(node.field("value"));
    assign(r, node.field("name"), { value });
    return value;
  },
  with_item: (node, r) =>
    readAs(node.field("value"), r, (value) => ({ kind: "call", of: memberOf(value, "__enter__") })),
  as_pattern: (node, r) => readAs(node, r, instanceOf),
  // In a pattern of `match`, a plain name captures a value, unless it names a class or a keyword.
  dotted_name: (node, r) =>
    node.children.length === 1 ? assign(r, node.children[0], { value: UNKNOWN }) : readDotted(node, r),
  splat_pattern: (node, r) => assign(r, node.children[0], { value: UNKNOWN }),
  class_pattern({ children: [type, ...parts] }, r) {
    const term = readDotted(type, r);
    r.readAll(parts);
    return term;
  },
  keyword_pattern: (node, r) => void r.readAll(node.children.slice(1)),
  case_pattern: firstChild,
  return_statement: returnStatement,
  yield: (node, r) => returnValue(r, literal("list", r.readAll(node.children))),
  raise_statement(node, r) {
    const [[first], [raised]] = [node.children, r.readAll(node.children)];
    // Raising a class makes an instance of it.
    if (first && (raised?.kind === "name" || raised?.kind === "member"))
      r.imply(raised, { text: raised.name, line: first.line });
  },
  import_statement: readImport,
  import_from_statement: readImportFrom,
};

function link(folder: Folder): Linker {
  const folders = new Set([...folder.facts.keys()].flatMap((path) => dirname(path)));
  const isPackage = (path: string) => folder.has(joinPath(path, "__init__.py"));

  function findAt(path: string): FoundModule | undefined {
    const file = [joinPath(path, "__init__.py"), `${path}.py`, `${path}.pyi`, joinPath(path, "__init__.pyi")].find(
      (one) => folder.has(one),
    );
    if (file !== undefined) return { paths: [file], isSure: true };
    return folders.has(path) ? { paths: [], isSure: true } : undefined;
  }

  /** A program's path starts at a folder that is no package, and most often at one above the importing file. */
  function findAbsolute(name: string, from: string): FoundModule | undefined {
    const [top = "", ...rest] = name.split(".");
    if (top === folder.name && isPackage(".")) return findAt(joinPath(".", ...rest));
    const starts = [...folder.listEndingWith(`${top}.py`), ...folder.listEndingWith(`${top}/__init__.py`).map(dirname)]
      .map((path) => dirname(path))
      .filter((start) => start === "." || !isPackage(start));
    const above = [...listAncestors(from).filter((start) => start === "." || !isPackage(start)), "src"];
    const found = above
      .values()
      .map((start) => findAt(joinPath(start, top, ...rest)))
      .find((one) => one && (one.paths.length > 0 || starts.length === 0));
    if (found) return found;
    const others = findNearest(starts, (start) => start, from).flatMap(
      (start) => findAt(joinPath(start, top, ...rest))?.paths ?? [],
    );
    const isSure = others.length === 1 && starts.every((start) => isPackage(joinPath(start, top)));
    return others.length > 0 ? { paths: others, isSure } : undefined;
  }

  return {
    findModule(name, from) {
      const [, dots = "", rest = ""] = /^(\.*)(.*)$/.exec(name) ?? [];
      if (dots === "") return findAbsolute(name, from);
      return findAt(joinPath(from, "../".repeat(dots.length), ...rest.split(".")).replace(/\/$/, ""));
    },
    nameSubmodule: (module, member) => (module.endsWith(".") ? module + member : `${module}.${member}`),
  };
}

export const PYTHON: ParsedLanguage = {
  name: "python",
  extensions: ["py", "pyi", "pyw"],
  semantics: {
    isDynamic: true,
    seesClassBody: true,
    builtIns: anyOf(`
      __\\w+__ \\w*(?:Error|Exception|Warning) KeyboardInterrupt NotImplemented StopIteration SystemExit abs all any ascii bin
      bool bytearray bytes callable chr classmethod compile complex delattr dict dir divmod enumerate eval exec exit filter float
      format frozenset getattr globals hasattr hash help hex id input int isinstance issubclass iter len list locals map max
      memoryview min next object oct open ord pow print property range repr reversed round set setattr slice sorted
      staticmethod str sum super tuple type vars zip`),
    makers: anyOf("_?[A-Z]\\w* bytearray bytes deque dict float frozenset int list open repr set sorted str tuple"),
    itemMembers: anyOf("get pop popleft"),
    viewMembers: anyOf("copy values"),
    link,
  },
  contexts: ["§", "try: pass\n§"],
  read: readBy("python", { rules: RULES, isDynamic: true }),
};

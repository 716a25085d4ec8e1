import { block, castTo, firstChild, forAll, literalOf, nothing, subscript, useName } from "../read/common-rules.ts";
import { declareFunction, declareLocal, declareParameter, declareType, declareTypeParameter } from "../read/declare.ts";
import {
  declareVariable,
  extendType,
  importModule,
  inherit,
  readName,
  shareTop,
  type Heading,
} from "../read/declare.ts";
import { arrayOf, builtIn, generic, instanceOf, itemOf, tupleOf, UNKNOWN, type Term } from "../read/facts.ts";
import { readBy } from "../read/read-tree.ts";
import type { Reader, Rule } from "../read/reader.ts";
import type { SyntaxNode } from "../read/syntax-node.ts";
import { memoize } from "../maps.ts";
import { dirname, joinPath, type Folder } from "../resolve/folder.ts";
import { anyOf, type FoundModule, type Linker, type ParsedLanguage } from "./language.ts";

function readTypeParameters(node: SyntaxNode, r: Reader, of: "type" | "function"): void {
  let position = 0;
  for (const group of node.field("type_parameters")?.children ?? []) {
    const bound = r.read(group.field("type"));
    for (const name of group.fields("name"))
      declareTypeParameter(r, name, of === "type" ? position++ : undefined).bounds.push(bound);
  }
}

/** Reads a list such as `(a, b int)`, and returns a name and a type for each item. */
function readList(list: SyntaxNode | undefined, r: Reader): [name: string, type: Term][] {
  return (list?.children ?? []).flatMap((group) => {
    const [own, names] = [r.read(group.field("type")), group.fields("name").map(({ text }) => text)];
    const type = group.type.startsWith("variadic") ? arrayOf(own) : own;
    return (names.length > 0 ? names : [""]).map((name): [string, Term] => [name, type]);
  });
}

function readFunction(node: SyntaxNode, r: Reader, heading: Heading): Term {
  return declareFunction(r, heading, (fn) => {
    const [receiver, result] = [node.field("receiver"), node.field("result")];
    for (const [position, name] of (receiver?.find("type_arguments")?.children ?? []).entries())
      declareTypeParameter(r, name, position);
    readTypeParameters(node, r, "function");
    for (const [name, type] of readList(receiver, r)) declareLocal(r, name, { type });
    for (const [name, type] of readList(node.field("parameters"), r)) declareParameter(r, name, type);
    const results = result?.type === "parameter_list" ? readList(result, r) : [["", r.read(result)] as const];
    for (const [name, type] of results) declareLocal(r, name, { type });
    fn.type = results.length === 1 ? results[0]?.[1] : tupleOf(results.map(([, type]) => type));
    r.read(node.field("body"));
  });
}

const readMethod: Rule = (node, r) => {
  const owner = node.field("receiver")?.find("type_identifier")?.text ?? "";
  const heading = { node, name: node.field("name"), kind: "method", owner: [owner] };
  extendType(r, r.lookUp(owner, "type"), [], () => readFunction(node, r, heading));
};

/** A field with no name is embedded: the type gains its members, and has it as a field by its type's name. */
const readMember: Rule = (node, r) => {
  const [names, typeNode] = [node.fields("name"), node.field("type") ?? node.children[0]];
  const type = r.read(typeNode);
  for (const name of names) declareVariable(r, { node, name, kind: "field" }, { type });
  if (names.length > 0 || !typeNode || r.place.self?.kind !== "type") return;
  r.place.self.supers.push(inherit(r, typeNode, type));
  declareVariable(r, { node, name: typeNode.find("type_identifier"), kind: undefined }, { type });
};

function readType(node: SyntaxNode, r: Reader, body: SyntaxNode | undefined, name?: SyntaxNode): Term {
  return declareType(
    r,
    { node, name, kind: "type" },
    {
      readHead: () => readTypeParameters(node, r, "type"),
      readBody(type) {
        type.isInterface = body?.type === "interface_type";
        if (body?.type === "struct_type") r.readChildren(body);
        // A named slice or map has the items of what it names.
        else if (/^(slice|array|map)_type$/.test(body?.type ?? "")) type.supers.push(r.read(body));
        else if (!type.isInterface) r.read(body);
        else
          for (const member of body?.children ?? [])
            (member.type === "type_elem" ? readMember : readElement)(member, r);
      },
    },
  );
}

const readElement: Rule = (node, r) => readFunction(node, r, { node, name: node.field("name"), kind: "method" });

/** Returns what each of several names gets. A single call gives each a result, and a single other value goes to the first. */
function readValues(list: SyntaxNode | undefined, r: Reader, count: number): Term[] {
  const values = r.readAll(list?.children);
  const [only] = values;
  return count > 1 && values.length === 1 && only?.kind === "call"
    ? Array.from({ length: count }, (_, index) => itemOf(only, index))
    : values;
}

const readSpec =
  (kind: string): Rule =>
  (node, r) => {
    const [names, type] = [node.fields("name"), node.field("type") && r.read(node.field("type"))];
    const values = readValues(node.field("value"), r, names.length);
    for (const [index, name] of names.entries())
      declareVariable(r, { node, name, kind }, { type, readValue: () => values[index] });
  };

function declareAll(list: SyntaxNode | undefined, r: Reader, values: readonly Term[]): void {
  for (const [index, name] of (list?.children ?? []).entries()) declareLocal(r, name.text, { value: values[index] });
}

const readTypeSwitch: Rule = (node, r) =>
  r.inBlock(() => {
    r.read(node.field("initializer"));
    const value = r.read(node.field("value"));
    for (const clause of node.except("initializer", "alias", "value")) {
      const [type, other] = r.readAll(clause.fields("type"));
      declareAll(node.field("alias"), r, [type && !other ? instanceOf(type) : value]);
      r.inBlock(() => r.readAll(clause.except("type")));
    }
  });

const readCall: Rule = (node, r) => {
  const [callee, args = []] = [node.field("function"), node.field("arguments")?.children];
  if (!callee) return UNKNOWN;
  const term = r.read(
    callee.type === "index_expression" && /^[A-Z]/.test(callee.field("index")?.text ?? "")
      ? callee.field("operand")
      : callee,
  );
  const site = term.kind === "function" ? undefined : r.recast("call", term, callee);
  const values = r.readAll(args);
  const result = r.pass(site, term, []);
  if (callee.text === "append") return values[0];
  return callee.text === "new" || callee.text === "make" ? instanceOf(values[0] ?? UNKNOWN) : result;
};

const readImport: Rule = (node, r) => {
  const path = readName(node.field("path"));
  const module = importModule(r, path, node);
  // A package is named after its path's last name, less a version and the "go" that repositories add.
  const name =
    node.field("name")?.text ??
    path
      .replace(/[./]v\d+$/, "")
      .replace(/.*\/(go-)?/, "")
      .replace(/[-.]go$/, "");
  if (name === ".") r.open(module);
  else r.bind(name, module);
};

const readLiteral: Rule = (node, r) => {
  const type = r.read(node.field("type"));
  r.read(node.field("body"));
  return instanceOf(type);
};

const RULES: Record<string, Rule> = {
  ...forAll("block if_statement for_statement expression_switch_statement expression_case communication_case", block),
  ...forAll(
    "pointer_type parenthesized_type parenthesized_expression type_elem type_constraint slice_expression",
    firstChild,
  ),
  ...forAll("slice_type array_type implicit_length_array_type", (node, r) =>
    arrayOf(r.readAll(node.children).at(-1) ?? UNKNOWN),
  ),
  ...forAll("struct_type interface_type", (node, r) => readType(node, r, node)),
  ...forAll("interpreted_string_literal raw_string_literal", literalOf("string")),
  identifier: useName,
  // The grammar takes some functions for types, so neither is asked for.
  type_identifier: useName,
  nil: nothing,
  package_clause: (node, r) => shareTop(r, node.children[0]?.text),
  import_spec: readImport,
  function_declaration: (node, r) => readFunction(node, r, { node, name: node.field("name"), kind: "function" }),
  func_literal: (node, r) => readFunction(node, r, { node, name: undefined, kind: undefined }),
  function_type: (node, r) => void readFunction(node, r, { node, name: undefined, kind: undefined }),
  method_declaration: readMethod,
  field_declaration: readMember,
  type_spec: (node, r) => readType(node, r, node.field("type"), node.field("name")),
  type_alias: (node, r) =>
    declareVariable(
      r,
      { node, name: node.field("name"), kind: "type" },
      { isAlias: true, readValue: () => r.read(node.field("type")) },
    ),
  const_spec: readSpec("constant"),
  var_spec: readSpec("variable"),
  short_var_declaration: (node, r) =>
    declareAll(node.field("left"), r, readValues(node.field("right"), r, node.field("left")?.children.length ?? 1)),
  range_clause: (node, r) => declareAll(node.field("left"), r, [UNKNOWN, itemOf(r.read(node.field("right")), "index")]),
  receive_statement: (node, r) => declareAll(node.field("left"), r, [r.read(node.field("right"))]),
  type_switch_statement: readTypeSwitch,
  qualified_type: (node, r) => r.member(r.lookUp(node.field("package")?.text ?? ""), node.field("name")),
  generic_type: (node, r) => generic(r.read(node.field("type")), r.readAll(node.field("type_arguments")?.children)),
  map_type: (node, r) => generic(builtIn("map"), r.readAll(node.children)),
  channel_type: (node, r) => arrayOf(r.read(node.field("value"))),
  selector_expression: (node, r) => r.member(r.read(node.field("operand")), node.field("field")),
  index_expression: subscript,
  unary_expression(node, r) {
    const operand = r.read(node.field("operand"));
    return node.child("<-") ? itemOf(operand, "each") : operand;
  },
  call_expression: readCall,
  // The grammar cannot tell `f[T](x)` from a conversion.
  type_conversion_expression(node, r) {
    const name = node.field("type");
    const type = name?.type === "generic_type" ? r.read(name.field("type")) : r.read(name);
    if (name?.type === "generic_type")
      return r.call(type, name, [...node.fields("operand"), ...name.fields("type_arguments")]);
    r.read(node.field("operand"));
    return instanceOf(type);
  },
  composite_literal: readLiteral,
  // A key that is a plain name is a struct's field far more often than it is a constant.
  keyed_element: (node, r) =>
    void r.readAll(node.children.filter((part) => part.role !== "key" || !part.child("identifier"))),
  type_assertion_expression: castTo("type"),
};

function link(folder: Folder): Linker {
  const modules = [...folder.manifests]
    .map(([path, text]) => ({ root: dirname(path), name: /^\s*module\s+"?([^\s"]+)/m.exec(text)?.[1] ?? "" }))
    .toSorted((a, b) => b.name.length - a.name.length);
  const listFiles = memoize((path: string) =>
    folder
      .listIn(path)
      .filter((file) => !file.endsWith("_test.go") && folder.facts.get(file)?.top.namespace !== "main"),
  );

  const findPackage = memoize((name: string): FoundModule | undefined => {
    const own = modules.filter((module) => `${name}/`.startsWith(`${module.name}/`));
    const exact = [...own.map(({ root, name: start }) => joinPath(root, name.slice(start.length))), `vendor/${name}`];
    // With no go.mod, the folder may be any part of the path but its host.
    const tails =
      modules.length === 0 && name.includes(".")
        ? name.split("/").map((_, index, all) => all.slice(index).join("/"))
        : [];
    const found = [...exact, ...tails].find((path) => listFiles(path).length > 0);
    return found === undefined ? undefined : { paths: listFiles(found), isSure: exact.includes(found) };
  });

  /** Only a package's own files say what it is called, so a name that is not in scope may be that of an imported one. */
  const listImported = memoize((from: string) => {
    const found = folder.facts
      .get(from)
      ?.sites.flatMap(({ term }) => (term.kind === "module" && findPackage(term.name)) || []);
    return new Map(found?.map((one) => [folder.facts.get(one.paths[0] ?? "")?.top.namespace, one]));
  });

  return {
    placeNamespace: (name, path) => `${dirname(path)} ${name}`.replaceAll(".", "\0"),
    findModule: (name, from) => findPackage(name) ?? listImported(from).get(name),
  };
}

export const GO: ParsedLanguage = {
  name: "go",
  extensions: ["go"],
  semantics: {
    isStructural: true,
    seesPackages: true,
    builtIns: anyOf(`
      any append bool byte cap clear close comparable complex\\d* copy delete error float\\d+ imag u?int\\d* len make max min new
      panic print println real recover rune string uintptr`),
    makers: /^[A-Z]/,
    manifests: /^go\.mod$/,
    link,
  },
  contexts: ["§\n", "func f() { § }", "func f() { defer § }"],
  read: readBy("go", { rules: RULES }),
};

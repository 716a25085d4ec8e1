// Compares the graph with javac's bytecode, on modules of the JDK as Debian's openjdk-17-source has them.
// The arguments name the modules.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { mapFolder, report, run, score, SCRATCH } from "./score.mjs";

const SOURCES = "/usr/lib/jvm/openjdk-17/lib/src.zip";
const JDK = globSync("/usr/lib/jvm/java-17-openjdk-*/bin")[0];

const TARGETS = {
  "functions found": 99,
  "edges resolved or possible": 97,
  "edges resolved": 85,
  "of the resolved, right": 97,
};

/** Reads a class from what `javap -v` prints of it. */
function parseClass(text) {
  const name = /this_class: .*\/\/ (\S+)/.exec(text)[1];
  const heading = /^(?!Classfile)\S.*$/m.exec(text.slice(text.indexOf("\n")))[0];
  let plain = heading;
  while (plain.includes("<")) plain = plain.replaceAll(/<[^<>]*>/g, "");
  const supers = (/ (?:extends|implements) (.*)/.exec(plain)?.[1] ?? "")
    .split(/,\s*| implements /)
    .map((one) => one.trim().replaceAll(".", "/"));
  const body = text.slice(text.indexOf("\n{\n"), text.indexOf("\n}\n"));
  const methods = body.split(/\n(?= {2}\S)/).flatMap((member) => {
    const [, written, descriptor] = /^.*?([\w$.]+|static \{\})(?:\(.*)?;\n +descriptor: (\(.*)/.exec(member) ?? [];
    if (!written) return [];
    const own = written === "static {}" ? "<clinit>" : written.replaceAll(".", "/") === name ? "<init>" : written;
    const calls = [...member.matchAll(/invoke\w+ .*\/\/ (?:Interface)?Method (?:(\S+)\.)?"?([^.":]+)"?:(\S+)/g)];
    const isSynthetic = /flags: .*ACC_SYNTHETIC/.test(member);
    return {
      name: own,
      descriptor,
      isSynthetic,
      calls: calls.map(([, owner = name, callee, type]) => [owner, callee, type]),
    };
  });
  return { name, supers, methods, path: join(dirname(name), /^SourceFile: "(.*)"/m.exec(text)[1]) };
}

function compile(module) {
  const [folder, out] = [join(SCRATCH, module), join(SCRATCH, `${module}.classes`)];
  run(join(JDK, "jar"), ["xf", SOURCES, `${module}/`], { cwd: SCRATCH });
  writeFileSync(join(SCRATCH, "files"), globSync(`${folder}/**/*.java`).join("\n"));
  run(join(JDK, "javac"), [
    "-nowarn",
    "--patch-module",
    `${module}=${folder}`,
    "-d",
    out,
    `@${join(SCRATCH, "files")}`,
  ]);
  const files = globSync(`${out}/**/*.class`).filter((path) => !path.endsWith("-info.class"));
  const classes = run(join(JDK, "javap"), ["-p", "-v", ...files])
    .split(/^(?=Classfile)/m)
    .map(parseClass);
  return { folder, classes: new Map(classes.map((one) => [one.name, one])) };
}

/** Returns the methods that the source declares, and the calls between them. */
function readTruth({ folder, classes }) {
  /** Overloads are merged, and so are the anonymous classes of a file. */
  const simpleName = ({ name }) => name.replace(/.*[/$]\d*/, "");
  const nameOf = (type, method) =>
    `${type.path}#${simpleName(type)}.${method === "<init>" ? simpleName(type) : method}`;

  /** javac adds default constructors, a record's methods and an enum's, which no line of the source declares. */
  function isWritten(type, { name, isSynthetic, descriptor }) {
    type.source ??= readFileSync(join(folder, type.path), "utf8").replaceAll(
      /\/\*[^]*?\*\/|\/\/.*|"(\\.|[^"\n])*"/g,
      "",
    );
    if (isSynthetic || name === "<clinit>" || (name === "<init>" && simpleName(type) === "")) return false;
    if (
      type.supers.includes("java/lang/Enum") &&
      /^(values\(\)|valueOf\(Ljava\/lang\/String;\))/.test(name + descriptor)
    )
      return false;
    if (name !== "<init>" && !type.supers.includes("java/lang/Record")) return true;
    const word = name === "<init>" ? simpleName(type) : name;
    return new RegExp(String.raw`(?<!(new|record)\s+[\w.]*)\b${word}\s*\([^{;]*\)\s*(throws[^{;]*)?\{`).test(
      type.source,
    );
  }

  /** A call names its receiver's type, which may only inherit the method. */
  function findDeclared(owner, name, descriptor) {
    const type = classes.get(owner);
    const method = type?.methods.find((one) => one.name === name && one.descriptor === descriptor);
    if (method) return isWritten(type, method) ? nameOf(type, name) : undefined;
    return type?.supers.map((one) => findDeclared(one, name, descriptor)).find(Boolean);
  }

  const [functions, edges] = [new Set(), new Set()];
  for (const type of classes.values())
    for (const method of type.methods) if (isWritten(type, method)) functions.add(nameOf(type, method.name));
  for (const type of classes.values()) {
    for (const method of type.methods) {
      const lambdaOf = /^lambda\$(\w+)\$/.exec(method.name)?.[1];
      const caller = nameOf(type, lambdaOf === "new" ? "<init>" : (lambdaOf ?? method.name));
      if (!functions.has(caller) || (method.isSynthetic && !lambdaOf)) continue;
      for (const callee of method.calls.map((call) => findDeclared(...call)))
        if (callee) edges.add(`${caller} ${callee}`);
    }
  }

  return { functions, edges };
}

function measure(module) {
  const compiled = compile(module);
  const { functions, edges } = readTruth(compiled);
  const graph = mapFolder(compiled.folder);
  const types = new Set(
    graph.symbols
      .filter(({ kind }) => /^(class|interface|enum|record|annotation)$/.test(kind))
      .map(({ path, scope, name }) => `${path}#${[...scope, name]}`),
  );
  const names = new Map();
  for (const { id, path, scope, name } of graph.symbols.filter((one) => /^(method|constructor)$/.test(one.kind))) {
    const named = `${path}#${scope.at(-1)}.${name}`;
    names.set(id, types.has(`${path}#${scope}`) && functions.has(named) ? named : `${path}#.${name}`);
  }
  const found = new Map();
  for (const { kind, from, to, status } of graph.references) {
    const callees = kind === "call" && names.has(from) ? to.filter((id) => names.has(id)) : [];
    for (const edge of callees.map((id) => `${names.get(from)} ${names.get(id)}`))
      if (found.get(edge) !== "resolved") found.set(edge, status);
  }
  report(
    `Java against javac, ${module}`,
    score({ functions, foundFunctions: new Set(names.values()), edges, found }),
    TARGETS,
  );
}

for (const module of process.argv.length > 2 ? process.argv.slice(2) : ["jdk.compiler", "java.net.http", "java.xml"])
  measure(module);

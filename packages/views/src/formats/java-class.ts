import { DISK } from "@ancalagon/fs";
import { decompile } from "@run-slicer/vf";
import { readClass, type ClassFile } from "../class-file.ts";
import { readWhole, textFile, type Part, type Source } from "../converter.ts";

/** The graph reads the result as Java, so what came from Kotlin is written as Java too. */
const OPTIONS = { "kt-enable": "0", "indent-string": "    ", "dump-exception-on-error": "0" };

/** Returns the class whose view has the source of `one`. Scala puts a "$" in the names of classes that stand alone too. */
function findOwner(one: ClassFile, all: readonly ClassFile[]): ClassFile {
  const outer = one.isNested ? all.filter(({ stem }) => one.stem.startsWith(`${stem}$`)) : [];
  const inOrder = outer.toSorted((a, b) => a.stem.length - b.stem.length);
  return inOrder.findLast(({ isNested }) => !isNested) ?? inOrder[0] ?? one;
}

/** Returns the sources of some classes by their names. One that another's source does not take in has its own. */
async function decompileAll(classes: readonly ClassFile[]): Promise<Record<string, string>> {
  const byName = new Map(classes.map(({ name, bytes }) => [name, bytes]));
  const written = new Set<string>();
  const sources = await decompile([...byName.keys()], {
    source: async (name) => byName.get(name) ?? null,
    options: OPTIONS,
    logger: { writeMessage: () => undefined, startWriteClass: (name) => void written.add(name) },
  });
  const rest = classes.filter(({ name }) => !written.has(name));
  return { ...(rest.length > 0 && rest.length < classes.length && (await decompileAll(rest))), ...sources };
}

export async function* convert(source: Source): AsyncIterable<Part> {
  const own = readClass(source.name, readWhole(source));
  if (!own) throw new Error("it is cut off or damaged");
  const all = [own, ...[...source.companions].flatMap(([name, path]) => readClass(name, DISK.readBytes(path)) ?? [])];
  const owner = findOwner(own, all);
  if (owner !== own) {
    yield {
      kind: "note",
      text: `This class is declared inside another. Its source is in ${owner.stem}.class!, beside this file.`,
    };
    return;
  }

  const classes = all.filter((one) => findOwner(one, all) === own);
  const sources = await decompileAll(classes);
  if (sources[own.name] === undefined) throw new Error("the decompiler could make nothing of it");
  const missing = own.nested.filter((name) => name.startsWith(`${own.name}$`) && !all.some((one) => one.name === name));
  if (missing.length > 0)
    yield { kind: "left out", path: `${own.stem}.java`, why: "a class inside it does not lie beside it" };
  for (const { name, stem } of classes) {
    const [path, text] = [`${stem}.java`, sources[name]];
    if (text !== undefined) yield textFile(path, text);
    if (/\$VF: Could(n't be decompiled| not decompile)/.test(text ?? ""))
      yield { kind: "left out", path, why: "some of its code could not be decompiled, which a comment there marks" };
  }
}

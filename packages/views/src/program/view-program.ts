import { formatCount, formatNumber, inline } from "@ancalagon/contracts";
import { linesFile, textFile, type Part } from "../converter.ts";
import { formatMib } from "../limits.ts";
import { isExecutable, openCode, type Code } from "./code.ts";
import { findFunctions } from "./find-functions.ts";
import { hex, type Extent, type Image } from "./image.ts";
import { EXTENSION, POINTERS } from "./language.ts";
import { Listing } from "./listing.ts";
import { listStrings } from "./strings.ts";

/** More code than this is not disassembled within a converter's time. */
const MOST_CODE_BYTES = 32 * 2 ** 20;

const MOST_SHOWN_BYTES = 4096;

const sumSizes = (extents: readonly Extent[]) => extents.reduce((sum, { size }) => sum + size, 0);

function* viewTables(image: Image): Iterable<Part> {
  const sections = image.sections.map(
    ({ name, address, offset, size, access }) =>
      `${name}  ${access ? `${access} at ${hex(address)}` : "not loaded"}, ${formatCount(size, "byte")} at offset ${hex(offset)}`,
  );
  const imports = image.imports.map(({ name, library }) => (library === undefined ? name : `${name}  from ${library}`));
  const exports = image.exports.map(({ name, target }) =>
    typeof target === "string" ? `${name}  is ${target}` : `${name}  at ${hex(target)}`,
  );
  for (const [name, lines] of Object.entries({ headers: image.headers, sections, imports, exports }))
    yield linesFile(`${name}.txt`, lines.map(inline));
  yield linesFile("strings.txt", listStrings(image));
  for (const table of image.damaged) yield { kind: "left out", path: "", why: `it has damaged ${table}` };
}

/** Lists the bytes that are in no function, with the start of each stretch disassembled, in case it is code after all. */
function* listUnclaimed(code: Code, extents: readonly Extent[]): Iterable<string> {
  for (const { address, size } of extents) {
    yield `${hex(address)}  ${formatCount(size, "byte")} at offset ${hex(code.image.at(address).at)}`;
    for (const one of code.decode({ address, size: Math.min(size, MOST_SHOWN_BYTES) }))
      yield `  ${hex(one.address)}  ${one.text}`;
  }
}

function* viewFunctions(code: Code): Iterable<Part> {
  const { functions, unclaimed, stubBytes } = findFunctions(code);
  const listing = new Listing(code, functions);
  const [total, inFunctions, inNone] = [sumSizes(code.regions), sumSizes(functions), sumSizes(unclaimed)];
  const account =
    `Of ${formatCount(total, "byte")} of code, ${formatNumber(inFunctions)} are in ${formatCount(functions.length, "function")}, ` +
    `${formatNumber(stubBytes)} in import stubs, ${formatNumber(total - inFunctions - stubBytes - inNone)} in padding, ` +
    `and ${formatNumber(inNone)} in no known function.`;
  yield { kind: "note", text: account };
  yield linesFile("functions.txt", [
    account,
    ...listing.functions.map(({ address, size, name }) => `${hex(address)}  ${name}  ${formatCount(size, "byte")}`),
  ]);
  yield linesFile(POINTERS, listing.listPointers());
  if (inNone > 0) {
    yield linesFile("unclaimed.txt", listUnclaimed(code, unclaimed));
    const why = "some of its code belongs to no known function, which unclaimed.txt lists";
    yield { kind: "left out", path: "", why };
  }
  for (const one of listing.functions) yield textFile(`functions/${one.name}${EXTENSION}`, listing.write(one));
}

/** Yields the view of an ELF or a PE file. */
export async function* viewProgram(image: Image): AsyncIterable<Part> {
  yield* viewTables(image);
  const isTooLarge = sumSizes(image.memory.filter(isExecutable)) > MOST_CODE_BYTES;
  const why = image.machine ? `it has more than the limit of ${formatMib(MOST_CODE_BYTES)} of code` : image.undecoded;
  using code = image.machine && !isTooLarge ? await openCode(image, image.machine) : undefined;
  yield* code ? viewFunctions(code) : [{ kind: "left out", path: "functions", why } as const];
}

// FUZZ_RUNS and FUZZ_SEED make a longer or another search.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readElf } from "../../packages/views/src/formats/elf.ts";
import { readPe } from "../../packages/views/src/formats/pe.ts";
import { viewProgram } from "../../packages/views/src/program/view-program.ts";
import { findProgram } from "../support/programs.ts";
import { makeFolder } from "./bench.ts";
import { OWN_PROGRAM, TOOLCHAINS } from "./twins.ts";

const SETTINGS = { numRuns: Number(process.env.FUZZ_RUNS ?? 100), seed: Number(process.env.FUZZ_SEED ?? 1) };

const EDGES = [0, 1, 0x7f, 0xff, 0xffff, 0x7fffffff, 0x80000000, 0xfffffff0, 0xffffffff];

/** Most changes go to the headers and to the start of each section, where the counts and the offsets are. */
function makeChanges(bytes, { sections }) {
  const near = (offset, length) => fc.integer({ min: offset, max: offset + length }).map((at) => at & ~1);
  const places = [near(0, 1200), near(Math.max(0, bytes.length - 2500), 2500), near(0, bytes.length)];
  const place = fc.oneof(...places, fc.oneof(...sections.map(({ offset, size }) => near(offset, Math.min(size, 400)))));
  const value = fc.oneof(fc.constantFrom(...EDGES), fc.nat(bytes.length), fc.nat(0xffffffff));
  return fc.noBias(fc.array(fc.tuple(place, value), { minLength: 1, maxLength: 12 }));
}

/** Returns the size of the view, and its account of the code. */
async function measureView(image) {
  let [size, account] = [0, ""];
  for await (const part of viewProgram(image)) {
    if (part.kind === "note") account = part.text;
    if (part.kind === "file") for (const piece of part.read()) size += piece.length;
  }
  return { size, account };
}

test.for(Object.entries(TOOLCHAINS))(
  "a damaged %s file gets a view of a sane size, or the refusal for damage",
  { timeout: 3_600_000 },
  async ([name, { compiler, build }], { skip }) => {
    skip(!findProgram(compiler));
    const [twin, read] = [join(makeFolder(), "twin.exe"), name.startsWith("ELF") ? readElf : readPe];
    build([OWN_PROGRAM], ["-O2"], twin);
    let viewed = 0;
    for (const whole of [readFileSync(twin), readFileSync(`${twin}.stripped`)]) {
      const length = fc.oneof(
        { arbitrary: fc.constant(whole.length), weight: 9 },
        { arbitrary: fc.nat(whole.length), weight: 1 },
      );
      const property = fc.asyncProperty(makeChanges(whole, read(whole)), length, async (changes, kept) => {
        const bytes = Buffer.concat([whole], whole.length + 8);
        for (const [at, value] of changes) bytes.writeUInt32LE(value, at);
        let image;
        try {
          image = read(bytes.subarray(0, kept));
        } catch (error) {
          expect(error.message).toBe("it is cut off or damaged (its headers lead outside the file)");
          return;
        }
        const { size, account } = await measureView(image);
        viewed++;
        expect(size).toBeLessThan(100 * whole.length);
        expect(account).not.toMatch(/-|NaN/);
      });
      await fc.assert(property, SETTINGS);
    }
    expect(viewed).toBeGreaterThan(SETTINGS.numRuns / 2);
  },
);

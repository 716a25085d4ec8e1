import { toOneLine } from "@ancalagon/contracts";
import { DISK, PurePath, writePieces } from "@ancalagon/fs";
import { runCommand } from "@ancalagon/sandbox";
import type { Converter, Part } from "../converter.ts";
import { describeBomb } from "../limits.ts";
import type { Command } from "../stored.ts";

/** A command that prints its view may print so much. */
const MOST_PRINTED = 256 * 2 ** 20;

function* listOutput(folder: PurePath, prefix: string): Iterable<Part> {
  for (const { name, kind } of DISK.list(folder)) {
    const path = prefix + name;
    if (kind === "folder") yield* listOutput(folder.join(name), `${path}/`);
    else if (kind === "file") yield { kind: "file", path, read: () => DISK.stream(folder.join(name)) };
    else yield { kind: "left out", path, why: "it is not a regular file" };
  }
}

/** Makes the converter of a format of the user's own. Its view is what the command writes in {output}, or else prints. */
export function makeConverter({ words, cwd, env, seconds }: Command): Converter {
  return async function* convert({ name, path, scratch }) {
    const places = { "{input}": scratch.join("input", name), "{output}": scratch.join("output") };
    await writePieces(places["{input}"], DISK.stream(path));
    DISK.makeFolder(places["{output}"]);
    const [program = "", ...args] = words.map((word) =>
      word.replaceAll(/\{(in|out)put\}/g, (found) => places[found === "{input}" ? found : "{output}"].text),
    );
    const { kind, code, stdout, stderr } = await runCommand({
      program,
      args,
      cwd: PurePath.of(cwd),
      env: { HOME: scratch.text, ...env },
      timeoutMs: seconds * 1000,
      maxBytes: MOST_PRINTED,
    });
    if (kind === "overflowed") throw new Error(describeBomb(MOST_PRINTED));
    if (code !== 0)
      throw new Error(`${words[0]} ended with ${code ?? "a signal"}: ${toOneLine(stderr.toString().slice(-400))}`);
    if (words.some((word) => word.includes("{output}"))) yield* listOutput(places["{output}"], "");
    else yield { kind: "file", path: `${name}.txt`, read: () => [stdout] };
  };
}

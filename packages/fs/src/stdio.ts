import fs from "node:fs";
import { promisify } from "node:util";
import type { PurePath } from "./pure-path.ts";

/** Reads all of this process's input, once it is closed. */
export function readInput(): Promise<string> {
  return promisify(fs.readFile)(0, "utf8");
}

/** Appends all later output and errors to a file, those of Node itself and of child processes too. */
export function redirectOutput(path: PurePath): void {
  for (const descriptor of [1, 2]) {
    // Node has no dup2, but a newly opened file takes the lowest free number.
    fs.closeSync(descriptor);
    if (fs.openSync(path.text, "a") !== descriptor) throw new Error(`Descriptor ${descriptor} was taken meanwhile.`);
  }
}

import { Refusal } from "@ancalagon/contracts";
import * as v from "valibot";
import { NonEmpty, Path } from "../core/argument-schemas.ts";
import { defineWritingTool } from "../core/define-tool.ts";
import { decodeExactly, findMarkedCodec, UTF8 } from "./codec.ts";
import { readWholeFile } from "./file-content.ts";

/**
 * Returns a file's text, `convert` to put other text in the same form, and `encode` to go back to bytes. A file that is
 * not valid is held as one character for each byte, which leaves all outside the edit as it was.
 */
function decodeContent(bytes: Buffer, shown: string) {
  const codec = findMarkedCodec(bytes) ?? UTF8;
  if (codec !== UTF8 || codec.isValid(bytes))
    return { ...decodeExactly(bytes, shown), convert: (text: string) => text.toWellFormed() };
  return {
    text: bytes.toString("latin1"),
    encode: (text: string) => Buffer.from(text, "latin1"),
    convert: (text: string) => {
      if (/\P{ASCII}/u.test(text))
        throw new Refusal(`${shown} is not UTF-8, so \`old\` and \`new\` may hold only ASCII.`);
      return text;
    },
  };
}

/** Finds where `old` occurs, with either line ending. It stops at two places, overlapping or not. */
function findOccurrences(content: string, old: string): { start: number; end: number }[] {
  const plain = content.replaceAll("\r\n", "\n");
  const wanted = old.replaceAll("\r\n", "\n");
  const toContentOffset = (offset: number) => {
    let at = offset;
    for (let crlf = content.indexOf("\r\n"); crlf !== -1 && crlf < at; crlf = content.indexOf("\r\n", crlf + 2)) at++;
    return at;
  };
  const first = plain.indexOf(wanted);
  return [first, plain.indexOf(wanted, first + 1)]
    .filter((start) => start !== -1)
    .map((start) => ({ start: toContentOffset(start), end: toContentOffset(start + wanted.length) }));
}

/** Returns the ending of the line that holds `offset`, or of the one before it. */
function findLineEnding(content: string, offset: number): string {
  const after = content.indexOf("\n", offset);
  return content[(after === -1 ? content.lastIndexOf("\n") : after) - 1] === "\r" ? "\r\n" : "\n";
}

export const editFile = defineWritingTool({
  name: "edit_file",
  changes: "existing file",
  description: "Replace one piece of a text file. `old` must occur exactly once; the rest of the file is untouched.",
  // An edit whose `new` holds its `old` would apply a second time.
  effect: "unsafe",
  input: v.object({ path: Path, old: NonEmpty, new: v.string() }),
  change(args, workspace) {
    workspace.writable(args.path);
    const place = workspace.existing(args.path, "file");
    const { text: content, convert, encode } = decodeContent(readWholeFile(workspace, place), place.shown);
    if (content.includes("\0")) throw new Refusal(`${place.shown} holds NUL bytes, so it is binary or not UTF-8 text.`);
    const [match, another] = findOccurrences(content, convert(args.old));
    if (!match) throw new Refusal(`\`old\` does not occur in ${place.shown}. Copy it exactly, without line numbers.`);
    if (another)
      throw new Refusal(`\`old\` occurs more than once in ${place.shown}. Include more of the text around it.`);
    const replacement = convert(args.new).replaceAll(/\r?\n/g, findLineEnding(content, match.start));
    const edited = content.slice(0, match.start) + replacement + content.slice(match.end);
    workspace.fs.write(place.real, encode(edited));
    return `Edited ${place.shown}`;
  },
});

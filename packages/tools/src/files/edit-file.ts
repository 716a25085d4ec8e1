import { isUtf8 } from "node:buffer";
import { Refusal } from "@ancalagon/contracts";
import * as v from "valibot";
import { changingTool } from "./changing.ts";
import { bytesOf, Path } from "./common.ts";

/** UTF-8 bytes as one character each. Working on these leaves every byte outside the edit as it was, in any encoding. */
const asBytes = (text: string) => Buffer.from(text).toString("latin1");

/** Where `old` occurs, with either line ending. It stops at two, overlapping or not. */
function occurrences(content: string, old: string): { start: number; end: number }[] {
  const plain = content.replaceAll("\r\n", "\n");
  const wanted = old.replaceAll("\r\n", "\n");
  const inContent = (offset: number) => {
    let at = offset;
    for (let crlf = content.indexOf("\r\n"); crlf !== -1 && crlf < at; crlf = content.indexOf("\r\n", crlf + 2)) at++;
    return at;
  };
  const first = plain.indexOf(wanted);
  return [first, plain.indexOf(wanted, first + 1)]
    .filter((start) => start !== -1)
    .map((start) => ({ start: inContent(start), end: inContent(start + wanted.length) }));
}

/** The ending of the line that holds `offset`, or of the one before it. */
function lineEndingAt(content: string, offset: number): string {
  const after = content.indexOf("\n", offset);
  return content[(after === -1 ? content.lastIndexOf("\n") : after) - 1] === "\r" ? "\r\n" : "\n";
}

export const editFile = changingTool({
  name: "edit_file",
  description: "Replace one piece of a text file. `old` must occur exactly once; the rest of the file is untouched.",
  // An edit whose `new` holds its `old` would apply a second time.
  effect: "unsafe",
  input: v.object({ path: Path, old: v.pipe(v.string(), v.nonEmpty("must not be empty")), new: v.string() }),
  change(args, workspace) {
    workspace.writable(args.path);
    const place = workspace.existing(args.path, "file");
    const bytes = bytesOf(workspace, place);
    const content = bytes.toString("latin1");
    if (content.includes("\0")) throw new Refusal(`${place.shown} holds NUL bytes, so it is binary or not UTF-8 text.`);
    if (!isUtf8(bytes) && /\P{ASCII}/u.test(args.old + args.new)) {
      throw new Refusal(`${place.shown} is not UTF-8, so \`old\` and \`new\` may hold only ASCII.`);
    }
    const [match, another] = occurrences(content, asBytes(args.old));
    if (!match) throw new Refusal(`\`old\` does not occur in ${place.shown}. Copy it exactly, without line numbers.`);
    if (another)
      throw new Refusal(`\`old\` occurs more than once in ${place.shown}. Include more of the text around it.`);
    const replacement = asBytes(args.new).replaceAll(/\r?\n/g, lineEndingAt(content, match.start));
    const edited = content.slice(0, match.start) + replacement + content.slice(match.end);
    workspace.fs.write(place.real, Buffer.from(edited, "latin1"));
    return `Edited ${place.shown}`;
  },
});

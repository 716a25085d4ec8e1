import { head, visible } from "@ancalagon/contracts";

/** Returns a model's or a file's text on one line, with every character visible. It ends in "…" if it had to be cut. */
export function oneLine(text: string, length = Infinity): string {
  const line = visible(head(text, length + 1))
    .replaceAll("\n", String.raw`\n`)
    .replaceAll("\t", String.raw`\t`);
  return line.length > length || text.length > length ? `${head(line, length - 1)}…` : line;
}

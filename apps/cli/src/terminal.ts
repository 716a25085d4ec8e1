import { stripVTControlCharacters, styleText } from "node:util";

/** Control characters but for tab and newline, and those that reorder text. */
const UNSAFE = /(?![\t\n])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

export type Style = Parameters<typeof styleText>[0];

/** `text` with nothing left in it that a terminal would obey. */
export function inert(text: string): string {
  return stripVTControlCharacters(text).replaceAll("\r\n", "\n").replaceAll(UNSAFE, "\uFFFD");
}

/** Inert text, in colour if stderr shows colour. */
export function styled(style: Style, text: string): string {
  return styleText(style, inert(text), { stream: process.stderr });
}

/** Writes a result, to stdout. */
export function print(text: string): void {
  process.stdout.write(`${inert(text)}\n`);
}

/** Writes a result as JSON. What a terminal would obey is escaped, so the value is unchanged. */
export function printJson(value: unknown, indent?: number): void {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(value, null, indent).replaceAll(UNSAFE, escape)}\n`);
}

/** Tells the person something, on stderr. */
export function tell(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

/** Resolves once all that was written has left the process. */
export async function flush(): Promise<void> {
  const streams = [process.stdout, process.stderr];
  await Promise.all(streams.map((stream) => new Promise((resolve) => stream.write("", resolve))));
}

// A reader that has gone, as `head` does, is no reason to abandon a run.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

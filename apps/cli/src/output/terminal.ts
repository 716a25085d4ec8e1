import { styleText } from "node:util";
import { visible } from "@ancalagon/contracts";

export type Style = Parameters<typeof styleText>[0];

/** Text with every character visible, in colour if stderr shows colour. */
export function styled(style: Style, text: string): string {
  return styleText(style, visible(text), { stream: process.stderr });
}

/** Writes a result, to stdout. */
export function print(text: string): void {
  process.stdout.write(`${visible(text)}\n`);
}

/** Writes a result as JSON. What a terminal would obey is escaped, so the value is unchanged. */
export function printJson(value: unknown, indent?: number): void {
  process.stdout.write(`${visible(JSON.stringify(value, null, indent))}\n`);
}

/** Tells the person something, on stderr. */
export function tell(text: string): void {
  process.stderr.write(`${visible(text)}\n`);
}

/** Resolves once all that was written has left the process. */
export async function flush(): Promise<void> {
  const streams = [process.stdout, process.stderr];
  await Promise.all(streams.map((stream) => new Promise((resolve) => stream.write("", resolve))));
}

// A reader that has gone, as `head` does, is no reason to abandon a run.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

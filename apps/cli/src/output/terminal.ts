import { visible } from "@ancalagon/contracts";

const STREAMS = [process.stdout, process.stderr];

// A reader that has gone, as `head` does, is no reason to abandon a run.
for (const stream of STREAMS) stream.on("error", () => undefined);

/** Writes the lines of a result to stdout. What a terminal would obey is escaped, in a way that JSON reads back. */
export function print(...lines: readonly string[]): void {
  for (const line of lines) process.stdout.write(`${visible(line)}\n`);
}

export function printJson(value: unknown, indent?: number): void {
  print(JSON.stringify(value, null, indent));
}

/** Writes lines that are meant for the person, and are no part of a result, to stderr. */
export function tell(...lines: readonly string[]): void {
  for (const line of lines) process.stderr.write(`${visible(line)}\n`);
}

/** Resolves once all that was written has left the process. */
export async function flush(): Promise<void> {
  await Promise.all(STREAMS.map((stream) => new Promise((resolve) => stream.write("", resolve))));
}

import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { isLargeSpend, type SpendForecast } from "@ancalagon/runtime";

/** Keys that were pressed earlier reach us within this time. */
const TYPE_AHEAD_MS = 20;

/** Returns whether a person can both see a question and answer it. */
export const canPrompt = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** Throws away what was typed before a question was shown, so that it cannot decide something that nobody has read. */
export async function dropTypeAhead(): Promise<void> {
  process.stdin.setRawMode(true).resume();
  await setTimeout(TYPE_AHEAD_MS);
  process.stdin.pause().setRawMode(false);
}

/**
 * Reads what a person types, until `parse` makes something of it. Lines that are pasted together are one text. Returns undefined
 * after Ctrl-D or Ctrl-C, or once `signal` aborts.
 */
export function prompt<T>(
  question: string,
  parse: (text: string) => T | undefined,
  signal?: AbortSignal,
): Promise<T | undefined> {
  if (signal?.aborted || process.stdin.readableEnded) return Promise.resolve(undefined);
  const terminal = createInterface({
    input: process.stdin,
    output: process.stderr,
    prompt: question,
    historySize: 0,
    signal,
  });
  const lines: string[] = [];
  let value: T | undefined;

  function takeLines(): void {
    if (lines.length === 0 || terminal.line !== "") return;
    const text = lines.splice(0).join("\n").trim();
    value = parse(text);
    if (value !== undefined) return terminal.close();
    if (text !== "") process.stderr.write("That is not one of the choices.\n");
    terminal.prompt();
  }

  terminal.on("line", (line) => {
    lines.push(line);
    setImmediate(takeLines);
  });
  // While a line is read, Ctrl-C is a key and no signal.
  terminal.on("SIGINT", () => {
    terminal.close();
    process.emit("SIGINT", "SIGINT");
  });
  terminal.prompt();
  return new Promise((resolve) =>
    terminal.on("close", () => {
      lines.length = 0;
      if (value === undefined) process.stderr.write("\n");
      resolve(value);
    }),
  );
}

/** Reads "y" or "n", where an "n" or a "no," may have a reason after it. "Yes, if…" is not a yes, and "no idea" is not a no. */
export function parseYesOrNo(text: string): { isYes: boolean; reason?: string } | undefined {
  if (/^y(es)?$/i.test(text)) return { isYes: true };
  const no = /^(?:no?(?:$|[,.:;])|n\s)\s*(.*)/is.exec(text);
  return no ? { isYes: false, reason: no[1] || undefined } : undefined;
}

/** Returns whether to go on. Only a large spend is put to the user, and only on a terminal. */
export async function confirmSpending(forecast: SpendForecast): Promise<boolean> {
  if (!isLargeSpend(forecast) || !canPrompt()) return true;
  return (await prompt("Go on? [y/N] ", (text) => parseYesOrNo(text)?.isYes ?? false)) ?? false;
}

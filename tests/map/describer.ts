import { call } from "@ancalagon/testing";

/** Reads an ask of the map: its items by key, and the lines that it shows by path and number. */
export function readAsk({ messages }) {
  const { text } = messages[0];
  const at = text.lastIndexOf("\n\nInput:\n");
  const shown = new Map();
  let path;
  for (const line of text.slice(0, at).split("\n")) {
    const [, number, code] = /^(\d+)\t(.*)$/s.exec(line) ?? [];
    if (number) shown.set(`${path}:${number}`, code);
    else path = /^(.+), lines \d+-\d+:$/.exec(line)?.[1] ?? path;
  }
  const kind = { Describe: "describe", Say: "summarize", Each: "bridge", The: "system" }[text.split(" ")[0]];
  return { kind, text, shown, items: JSON.parse(text.slice(at + "\n\nInput:\n".length)) };
}

function listQuotes(shown, { path, start_line, end_line }) {
  return Array.from({ length: end_line - start_line + 1 }, (_, index) => start_line + index)
    .map((line) => ({ path, start_line: line, end_line: line, quote: shown.get(`${path}:${line}`)?.trim() ?? "" }))
    .filter(({ quote }) => /\w/.test(quote));
}

/** The words change with the unit's text, as a model's would. */
function describeUnit(item, shown) {
  const quotes = listQuotes(shown, item);
  const size = quotes.reduce((sum, { quote }) => sum + quote.length, 0);
  const tests = quotes.filter(({ quote }) => /\bif\b/i.test(quote)).slice(0, 3);
  return {
    purpose: `Does the work of ${item.name} in ${size} characters, as a script that stands in for a model says.`,
    evidence: quotes.slice(0, 1),
    rules: tests.map((evidence, index) => ({ kind: "decision", text: `Test ${index + 1} of ${item.name}.`, evidence })),
  };
}

const ANSWERS = {
  describe: describeUnit,
  summarize: ({ name, holds }) => ({
    summary: `Sums up ${name} from ${holds.join().replaceAll(/\D/g, "").slice(-40)}, as a script that stands in for a model says.`,
  }),
  bridge: (item, shown) => ({ targets: [{ id: item.candidates[0], evidence: listQuotes(shown, item).at(-1) }] }),
};

/** Returns the answer to any ask of the map, with true quotes. */
export function answerAsk(request) {
  const { kind, items, shown } = readAsk(request);
  if (kind === "system") return { summary: `A system of ${items.parts.length} parts.` };
  return Object.fromEntries(Object.entries(items).map(([key, item]) => [key, ANSWERS[kind](item, shown)]));
}

export const describer = (request) => call("submit_answer", answerAsk(request));

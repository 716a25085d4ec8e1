// This is a program of its own, so that a hostile file or a runaway filter can be stopped, and its memory given back.
import { json } from "node:stream/consumers";
import { outline, packFacts, readFacts, shorten } from "@ancalagon/graph";
import * as v from "valibot";
import { HelperJob } from "./helper-jobs.ts";
import { ADDED_LANGUAGES } from "./settings.ts";
import { compilePattern } from "./syntax/compile-pattern.ts";

const searches = new Map<string, ReturnType<typeof compilePattern>>();

async function runJq(text: string, filter: string, flags: string[]) {
  const { raw } = await import("jq-wasm");
  // The space keeps a filter that starts with "-" from being read as an option.
  const { stdout, stderr, exitCode } = await raw(text, ` ${filter}`, flags);
  // The exit code speaks only of the last value in the input.
  const hasFailed = exitCode !== 0 || /^jq: (parse )?error/m.test(stderr);
  return { output: stdout, error: hasFailed ? stderr || `jq exited with ${exitCode}.` : undefined };
}

async function findOutline({ language: sent, text, name: given }: Extract<HelperJob, { kind: "outline" }>) {
  const language =
    typeof sent === "object" && "added" in sent ? ADDED_LANGUAGES.find(({ name }) => name === sent.added) : sent;
  if (!language) throw new TypeError("The helper does not have this language.");
  const { definitions, gaps } = await outline(text, language);
  const wanted = given?.toLowerCase();
  return {
    definitions: definitions.filter(({ name }) => !wanted || `.${name.toLowerCase()}`.endsWith(`.${wanted}`)),
    gaps,
  };
}

async function answer(job: HelperJob): Promise<unknown> {
  if (job.kind === "jq") return runJq(job.text, job.filter, job.flags);
  if (job.kind === "sql") return (await import("./sql/run-query.ts")).runQuery(job);
  if (job.kind === "tables") return (await import("./sql/run-query.ts")).findTables(job.path);
  if (job.kind === "facts") return packFacts(await readFacts(job.text, job.language)).toString("base64");
  if (job.kind === "outline") return findOutline(job);
  if (typeof job.language !== "string") return null;
  const key = `${job.language} ${job.pattern}`;
  if (!searches.has(key)) searches.set(key, compilePattern(job.pattern, job.language));
  const result = (await searches.get(key))?.(job.text);
  if (!result || !job.isBrief) return result ?? null;
  return { ...result, matches: result.matches.map((match) => ({ ...match, text: shorten(match.text, 200) })) };
}

for (const job of v.parse(v.array(HelperJob), await json(process.stdin))) {
  const line = `${JSON.stringify(await answer(job))}\n`;
  // Each answer is out before the next job starts, so the first job without one is the one that failed.
  await new Promise((resolve) => process.stdout.write(line, resolve));
}

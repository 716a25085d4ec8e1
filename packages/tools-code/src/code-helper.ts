// A program of its own, so that a hostile file or a runaway filter can be stopped, and its memory given back.
import { json } from "node:stream/consumers";
import * as v from "valibot";
import { Job } from "./jobs.ts";
import { compilePattern, outline } from "./syntax/index.ts";

const searches = new Map<string, ReturnType<typeof compilePattern>>();

async function jq(text: string, filter: string, flags: string[]) {
  const { raw } = await import("jq-wasm");
  try {
    // The space keeps a filter that starts with "-" from being read as an option.
    return { output: await raw(text, ` ${filter}`, flags) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

async function answer(job: Job): Promise<unknown> {
  if (job.kind === "jq") return jq(job.text, job.filter, job.flags);
  if (job.kind === "outline") {
    const { definitions, hasErrors } = await outline(job.text, job.language);
    const wanted = job.name?.toLowerCase();
    return { definitions: definitions.filter(({ name }) => !wanted || name.toLowerCase() === wanted), hasErrors };
  }
  const key = `${job.language} ${job.pattern}`;
  if (!searches.has(key)) searches.set(key, compilePattern(job.pattern, job.language));
  return (await searches.get(key))?.(job.text) ?? null;
}

for (const job of v.parse(v.array(Job), await json(process.stdin))) {
  const line = `${JSON.stringify(await answer(job))}\n`;
  // Each answer is out before the next job starts, so the first job without one is the one that failed.
  await new Promise((resolve) => process.stdout.write(line, resolve));
}

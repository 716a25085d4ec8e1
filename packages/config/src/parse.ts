import { isRecord } from "@ancalagon/contracts";
import * as v from "valibot";
import { suggestion, type Fault } from "./faults.ts";
import { Config } from "./schema.ts";

/** A config's faults, and what is left of it without them, so that later checks can add theirs to the same list. */
export interface ParsedConfig {
  readonly config: Config;
  readonly faults: readonly Fault[];
}

type Issue = v.BaseIssue<unknown>;

const REMEDIES: Readonly<Record<string, string>> = {
  profile:
    'add profile = "Answering", or AnsweringAsFile, Standing, Deterministic, Experiment, Reviewing or { module, name }',
};

/** The keys that the table at `path` may have. */
function keysAt(schema: unknown, path: readonly unknown[]): string[] {
  if (!isRecord(schema)) return [];
  const inner: unknown =
    typeof schema.getter === "function" ? Reflect.apply(schema.getter, schema, [{}]) : schema.wrapped;
  if (inner) return keysAt(inner, path);
  const entries = isRecord(schema.entries) ? schema.entries : {};
  if (path.length === 0) return Object.keys(entries);
  return keysAt(schema.value ?? schema.item ?? entries[String(path[0])], path.slice(1));
}

function faultOf(issue: Issue): Fault {
  const path = (issue.path ?? []).map(({ key }) => key);
  const key = path
    .map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`))
    .join("")
    .slice(1);
  const name = String(path.at(-1));
  if (issue.type !== "strict_object") return { key, message: issue.message };
  if (issue.expected === "never")
    return { key, message: `unknown key. ${suggestion(name, keysAt(Config, path.slice(0, -1)))}` };
  if (issue.input === undefined) return { key, message: `missing; ${REMEDIES[name] ?? `add ${name} = "…"`}` };
  return {
    key,
    message: `must be a table, as { ${keysAt(Config, path).slice(0, 3).join(" = …, ")} = … }, not ${issue.received}`,
  };
}

function remove({ input, key }: v.IssuePathItem): void {
  if (Array.isArray(input)) input.splice(Number(key), 1);
  else if (isRecord(input)) Reflect.deleteProperty(input, String(key));
}

/** Takes out what an issue is about, or for a missing key the table that lacks it. */
function prune({ path, input, expected }: Issue): void {
  const [last, above] = (path ?? []).toReversed();
  const item = input === undefined ? above : last;
  // With a stand-in, the rest of the role can still be checked.
  if (last?.key === "profile" && isRecord(last.input) && expected !== "never") last.input.profile = "Answering";
  else if (item) remove(item);
}

/** Checks a config's shape. One pass finds only the first unknown key of each table, so it prunes and passes again. */
export function parseConfig(raw: Readonly<Record<string, unknown>>): ParsedConfig {
  const remaining: unknown = JSON.parse(JSON.stringify(raw));
  const faults = new Map<string, Fault>();
  for (;;) {
    const result = v.safeParse(Config, remaining, { abortPipeEarly: true });
    if (result.success) return { config: result.output, faults: [...faults.values()] };
    for (const fault of result.issues.map(faultOf)) if (!faults.has(fault.key)) faults.set(fault.key, fault);
    // One at a time, the last first, so that the indices in other issues' paths stay true.
    prune(result.issues.at(-1) ?? result.issues[0]);
  }
}

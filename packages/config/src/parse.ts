import { isRecord } from "@ancalagon/contracts";
import * as v from "valibot";
import { ConfigError, isNear, suggestName, type Fault } from "./faults.ts";
import { Config, makeConfigSchema, type AddOnTables } from "./schema.ts";
import { findShape, listKeys, type SchemaShape } from "./shape.ts";

/** A config's faults, and what is left of it without them, so that later checks can add theirs to the same list. */
export interface ParsedConfig {
  readonly config: Config;
  readonly faults: readonly Fault[];
}

type ConfigIssue = v.BaseIssue<unknown>;

const REMEDIES: Readonly<Record<string, string>> = {
  profile:
    'add profile = "Answering", or AnsweringAsFile, Standing, Deterministic, Experiment, Reviewing or { module, name }',
};

const MOST_LEVELS = 100;

/** Each pass prunes one level further up, so a few are enough. The limit holds should a fault ever resist pruning. */
const MOST_PASSES = 20;

/** Valibot leaves these names out of a table, in silence. */
const RESERVED = ["__proto__", "prototype", "constructor"];

type KeyPath = readonly unknown[];

const readPath = (issue: ConfigIssue): KeyPath => (issue.path ?? []).map(({ key }) => key);
const listKeysAt = (root: SchemaShape, path: KeyPath) => listKeys(path.reduce(findShape, root));
const isUnknownKey = ({ type, expected }: ConfigIssue) => type === "strict_object" && expected === "never";

function spellPath(path: KeyPath): string {
  return path
    .map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`))
    .join("")
    .slice(1);
}

/** Says what is wrong with a value that the schema would let through, or that could not be stored as JSON. */
function describeUnfit(value: unknown, path: KeyPath, shape: SchemaShape, above: SchemaShape): string | undefined {
  if (path.length > MOST_LEVELS) return `is nested more than ${MOST_LEVELS} levels deep, which is the most`;
  if (typeof value === "number" && !Number.isFinite(value)) return `must be a finite number, not ${value}`;
  if (above.type === "record" && RESERVED.includes(String(path.at(-1)))) return "this name is reserved; choose another";
  if (Array.isArray(value) && (shape.type === "strict_object" || shape.type === "record"))
    return "must be a table, not a list; a table's heading has single brackets";
  return undefined;
}

/** Copies a config as JSON would hold it, leaving out and reporting what is unfit. */
function copyFit(root: SchemaShape, raw: unknown, report: (fault: Fault) => void): unknown {
  const places = new Map<unknown, { readonly path: KeyPath; readonly shape: SchemaShape }>();
  function keepIfFit(this: unknown, key: string, value: unknown): unknown {
    const above = places.get(this);
    const path = above ? [...above.path, Array.isArray(this) ? Number(key) : key] : [];
    const shape = above ? findShape(above.shape, key) : root;
    const message = above && describeUnfit(value, path, shape, above.shape);
    if (message === undefined) places.set(value, { path, shape });
    else report({ key: spellPath(path), message });
    return message === undefined ? value : undefined;
  }
  return JSON.parse(JSON.stringify(raw, keepIfFit));
}

/** Returns the unknown keys that an issue stands for. Valibot reports only the first unknown key of a table. */
function listUnknownKeys(root: SchemaShape, issue: ConfigIssue): string[] {
  const known = listKeysAt(root, readPath(issue).slice(0, -1));
  return Object.keys(issue.path?.at(-1)?.input ?? {}).filter((name) => !known.includes(name));
}

function describeIssue(root: SchemaShape, issue: ConfigIssue): Fault[] {
  const path = readPath(issue);
  const [key, name, table] = [spellPath(path), String(path.at(-1)), path.slice(0, -1)];
  if (issue.type !== "strict_object") return [{ key, message: issue.message }];
  if (isUnknownKey(issue)) {
    const known = listKeysAt(root, table);
    return listUnknownKeys(root, issue).map((unknown) => ({
      key: spellPath([...table, unknown]),
      message: `unknown key. ${suggestName(unknown, known)}`,
    }));
  }
  if (issue.input === undefined) return [{ key, message: `missing; ${REMEDIES[name] ?? `add ${name} = "…"`}` }];
  if (spellPath(table) === "roles" && listKeysAt(root, path).includes(name))
    return [{ key, message: `belongs to a role; put it under a heading that names one, such as [roles.root]` }];
  const example = listKeysAt(root, path).slice(0, 3).join(" = …, ");
  return [{ key, message: `must be a table, as { ${example} = … }, not ${issue.received}` }];
}

/** Returns whether the fault is in the table or tuple above: it lacks something, or the tuple is too long. */
function isWrongSize({ input, type, expected }: ConfigIssue): boolean {
  return input === undefined || (type === "strict_tuple" && expected === "never");
}

function remove({ input }: v.IssuePathItem, key: unknown): void {
  if (typeof input === "object" && input !== null) Reflect.deleteProperty(input, String(key));
}

/** Takes out what an issue is about. In a list that leaves a hole, so that the indices in other issues stay true. */
function prune(root: SchemaShape, issue: ConfigIssue): void {
  const [last, above = last] = (issue.path ?? []).toReversed();
  if (!last || !above) return;
  const [first, , ...rest] = readPath(issue);
  const isProfile = first === "roles" && spellPath(rest) === "profile";
  if (isUnknownKey(issue)) listUnknownKeys(root, issue).forEach((name) => remove(last, name));
  // With a stand-in, the rest of the role can still be checked.
  else if (isProfile && isRecord(last.input)) last.input.profile = "Answering";
  else if (isWrongSize(issue)) remove(above, above.key);
  else remove(last, last.key);
}

function closeHoles(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== undefined).map(closeHoles);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, closeHoles(inner)]));
}

/** A caller that names no add-ons may still have some, so a table passes unchecked unless it looks like one of the core's. */
function allowOtherTables(raw: Readonly<Record<string, unknown>>): AddOnTables {
  const coreKeys = Object.keys(Config.entries);
  const others = Object.keys(raw).filter((key) => isRecord(raw[key]) && !coreKeys.some((known) => isNear(key, known)));
  return Object.fromEntries(others.map((key) => [key, v.unknown()]));
}

/**
 * Checks a config's shape, against the core's tables and the add-ons' `tables`. What is left once the faults are pruned
 * may lack something, so it is checked again.
 */
export function parseConfig(raw: Readonly<Record<string, unknown>>, tables = allowOtherTables(raw)): ParsedConfig {
  const schema = makeConfigSchema(tables);
  const root = { ...schema };
  const faults = new Map<string, Fault>();
  const report = (fault: Fault) => faults.set(fault.key, faults.get(fault.key) ?? fault);
  let remaining = copyFit(root, raw, report);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const result = v.safeParse(schema, remaining, { abortPipeEarly: true });
    if (result.success) return { config: result.output, faults: [...faults.values()] };
    result.issues.flatMap((issue) => describeIssue(root, issue)).forEach(report);
    for (const issue of result.issues) prune(root, issue);
    remaining = closeHoles(remaining);
  }
  throw new ConfigError("The config", [...faults.values()]);
}

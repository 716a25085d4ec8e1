import { contractOf, isRecord, type Model, type ModelSettings } from "@ancalagon/contracts";
import { messageOf, type PathLike } from "@ancalagon/fs";
import * as v from "valibot";
import type { Surroundings } from "../attempt.ts";
import { Limits } from "./limits.ts";
import { assembleRole, withLoneDelegates, type Role, type RoleDefinition } from "../role/check-role.ts";

export interface SessionOptions<Answer> extends Partial<Surroundings> {
  readonly role: RoleDefinition<Answer>;
  readonly goal: string;
  readonly input?: unknown;
  /** A model, or the settings of a server. A Deterministic role needs none. */
  readonly model?: Model | ModelSettings;
  /** The task's own folder. One that holds an earlier attempt is continued. */
  readonly dir: PathLike;
  /** The default is the current folder. */
  readonly readRoots?: readonly PathLike[];
  readonly writeRoots?: readonly PathLike[];
  /** Where the model's relative paths start: by default the current folder, or the first root when that is far from it. */
  readonly base?: PathLike;
  /** Globs of what no tool may see, beside the credential files that are hidden by default. */
  readonly exclude?: readonly string[];
  /** The encoding of the files under study. The default is UTF-8. */
  readonly encoding?: string;
  /** The task pauses at these, counted across its attempts. A `meter` of your own takes their place. */
  readonly limits?: Partial<Limits>;
}

/** A `PurePath` is checked by shape, because it may come from another copy of its package. */
const Path = v.custom(
  (value) => (typeof value === "string" && value !== "") || (isRecord(value) && typeof value.text === "string"),
  "must be a path",
);
const Table = v.custom(isRecord, "must be an object");
const Json = v.pipe(
  v.unknown(),
  v.rawCheck(({ dataset, addIssue }) => {
    try {
      JSON.stringify(dataset.value);
    } catch (error) {
      addIssue({ message: `must be JSON (${messageOf(error)})` });
    }
  }),
);

const port = (...methods: string[]) =>
  v.optional(
    v.custom(
      (value) => isRecord(value) && methods.every((method) => typeof value[method] === "function"),
      `must be an object with the methods ${methods.join(", ")}`,
    ),
  );

const OPTIONS = {
  role: Table,
  goal: v.string(),
  input: v.optional(Json),
  model: v.optional(Table),
  dir: Path,
  readRoots: v.optional(v.array(Path)),
  writeRoots: v.optional(v.array(Path)),
  base: v.optional(Path),
  exclude: v.optional(v.array(v.string())),
  encoding: v.optional(v.string()),
  limits: v.optional(Limits),
  compactAboveTokens: v.optional(v.pipe(v.number(), v.minValue(0))),
  secrets: v.optional(v.array(v.string("must be a string"), "must be a list")),
  signal: v.optional(v.instance(AbortSignal)),
  onEvent: v.optional(v.function()),
  checkIn: v.optional(v.function()),
  fs: port("stat", "write"),
  clock: port("now", "sleep"),
  bus: port("requireWaker"),
  children: port("list"),
  letterbox: port("after"),
  meter: port("open", "close"),
} satisfies Record<keyof SessionOptions<unknown>, v.GenericSchema>;

/** A caller in plain JavaScript has no compiler to say what it left out, misspelt or gave the wrong type. */
export function requireOptions(options: SessionOptions<unknown>): void {
  const missing = (["role", "goal", "dir"] as const).filter((key) => options?.[key] === undefined);
  if (missing.length > 0) throw new TypeError(`sessionFor needs ${missing.join(" and ")} among its options.`);
  const parsed = contractOf(v.strictObject(OPTIONS)).parse(options);
  if (parsed.kind === "valid") return;
  const hasUnknown = Object.keys(options).some((key) => !Object.hasOwn(OPTIONS, key));
  const known = hasUnknown ? [`The options are: ${Object.keys(OPTIONS).join(", ")}`] : [];
  throw new TypeError(["The options of sessionFor have faults:", ...parsed.faults, ...known].join("\n"));
}

const ROLE_KEYS = Object.keys({
  name: 0,
  profile: 0,
  behaviour: 0,
  input: 0,
  answer: 0,
  run: 0,
  tools: 0,
  budget: 0,
  before: 0,
  after: 0,
  approve: 0,
  on_unknown_effect: 0,
  wake_after_s: 0,
  fitness: 0,
  rounds: 0,
} satisfies Record<keyof RoleDefinition, 0>);

export function requireRole(definition: RoleDefinition<unknown>): Role {
  const { role, faults: found } = assembleRole(withLoneDelegates(definition));
  // A misspelt `approve` or `before` would otherwise leave a gate open in silence.
  const unknown = Object.keys(definition).filter((key) => !ROLE_KEYS.includes(key));
  const faults = [
    ...unknown.map((key) => ({ key, message: `unknown key. A role has: ${ROLE_KEYS.join(", ")}` })),
    ...found,
  ];
  if (role && faults.length === 0) return role;
  throw new TypeError(
    ["The role has faults:", ...faults.map(({ key, message }) => `role.${key}: ${message}`)].join("\n"),
  );
}

import { isRecord, toContract, type Model, type ModelSettings, type Views } from "@ancalagon/contracts";
import { errorMessage, PurePath, type PathLike } from "@ancalagon/fs";
import type { RoleDefinition } from "@ancalagon/profiles";
import type { Boundary } from "@ancalagon/tools";
import * as v from "valibot";
import type { Surroundings } from "../attempt.ts";
import { TaskLimits } from "./limits.ts";

/** A `PurePath` is checked by shape, because it may come from another copy of its package. */
const Path = v.custom<PathLike>(
  (value) => (typeof value === "string" && value !== "") || (isRecord(value) && typeof value.text === "string"),
  "must be a path",
);
const Paths: v.GenericSchema<readonly PathLike[]> = v.array(Path);
const Globs: v.GenericSchema<readonly string[]> = v.array(v.string());
const Json = v.pipe(
  v.unknown(),
  v.rawCheck(({ dataset, addIssue }) => {
    try {
      JSON.stringify(dataset.value);
    } catch (error) {
      addIssue({ message: `must be JSON (${errorMessage(error)})` });
    }
  }),
);

const describePort = (...methods: string[]) =>
  v.optional(
    v.custom(
      (value) => isRecord(value) && methods.every((method) => typeof value[method] === "function"),
      `must be an object with the methods ${methods.join(", ")}`,
    ),
  );

const TaskOptions = v.object({
  role: v.custom<RoleDefinition<unknown>>(isRecord, "must be an object"),
  goal: v.string(),
  input: v.optional(Json),
  /** This is a model, or the settings of a server. A Deterministic role needs none. */
  model: v.optional(v.custom<Model | ModelSettings>(isRecord, "must be an object")),
  /** This is the task's own folder. One that holds an earlier attempt is continued. */
  dir: Path,
  /** The default is the current folder. */
  readRoots: v.optional(Paths),
  writeRoots: v.optional(Paths),
  /** The model's relative paths start here: by default the current folder, or the first root when that is far from it. */
  base: v.optional(Path),
  /** No tool may see what these match, nor the credential files that are hidden by default. */
  exclude: v.optional(Globs),
  /** The files under study have this encoding. The default is UTF-8. */
  encoding: v.optional(v.string()),
  /** With `createViews()` of `@ancalagon/views`, tools can read inside archives, programs and the like. */
  views: v.optional(
    v.custom<Views>(
      (value) => isRecord(value) && typeof value.mount === "function",
      "must be what createViews() returns",
    ),
  ),
  /** The task pauses at these, counted across its attempts. A `meter` of your own takes their place. */
  limits: v.optional(TaskLimits),
});

export interface SessionOptions<Answer> extends Readonly<v.InferInput<typeof TaskOptions>>, Partial<Surroundings> {
  readonly role: RoleDefinition<Answer>;
}

const OPTIONS = {
  ...TaskOptions.entries,
  compactAboveTokens: v.optional(v.pipe(v.number(), v.minValue(0))),
  secrets: v.optional(v.array(v.string("must be a string"), "must be a list")),
  signal: v.optional(v.instance(AbortSignal)),
  onEvent: v.optional(v.function()),
  checkIn: v.optional(v.function()),
  fs: describePort("stat", "write"),
  clock: describePort("now", "sleep"),
  bus: describePort("requireWaker"),
  children: describePort("list"),
  letterbox: describePort("after"),
  meter: describePort("open", "close"),
} satisfies Record<keyof SessionOptions<unknown>, v.GenericSchema>;

/** A caller in plain JavaScript has no compiler to say what it left out, misspelt or gave the wrong type. */
export function requireOptions(options: SessionOptions<unknown>): void {
  const missing = (["role", "goal", "dir"] as const).filter((key) => options?.[key] === undefined);
  if (missing.length > 0) throw new TypeError(`sessionFor needs ${missing.join(" and ")} among its options.`);
  const parsed = toContract(v.strictObject(OPTIONS)).parse(options);
  if (parsed.kind === "valid") return;
  const hasUnknown = Object.keys(options).some((key) => !Object.hasOwn(OPTIONS, key));
  const known = hasUnknown ? [`The options are: ${Object.keys(OPTIONS).join(", ")}`] : [];
  throw new TypeError(["The options of sessionFor have faults:", ...parsed.faults, ...known].join("\n"));
}

/** Returns where the options let tools read and write. */
export function makeLoneBoundary(options: SessionOptions<unknown>): Boundary {
  const { exclude, encoding, views } = options;
  const readRoots = (options.readRoots ?? ["."]).map((root) => PurePath.of(root));
  const writeRoots = (options.writeRoots ?? []).map((root) => PurePath.of(root));
  const here = PurePath.of(".");
  const roots = [...readRoots, ...writeRoots];
  const isNear = roots.some((root) => root.isWithin(here) || here.isWithin(root));
  const base = PurePath.of(options.base ?? (isNear ? here : (roots[0] ?? here)));
  return { base, readRoots, writeRoots, exclude, encoding, views };
}

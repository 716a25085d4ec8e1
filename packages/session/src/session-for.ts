import {
  jsonOf,
  lastRecordedAgent,
  NOTHING_SPENT,
  readJson,
  ROOT,
  StoredOutcome,
  SYSTEM_CLOCK,
  taskFiles,
  writeJson,
  type FreeText,
  type Message,
  type Model,
  type ModelSettings,
  type Outcome,
} from "@ancalagon/contracts";
import { DISK, PurePath, type PathLike } from "@ancalagon/fs";
import { parseArguments, type Boundary } from "@ancalagon/tools";
import { readTranscript } from "@ancalagon/transcript";
import * as v from "valibot";
import type { Surroundings } from "./attempt.ts";
import { exchangesIn } from "./exchanges.ts";
import { requireInput } from "./input.ts";
import type { Decision } from "./ledger.ts";
import { modelFrom, NO_MODEL } from "./model.ts";
import { assembleRole, withLoneDelegates, type Role, type RoleDefinition } from "./role.ts";
import { runAttempt } from "./run-attempt.ts";
import { appendAnswer, recordDecision } from "./steering.ts";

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
  /** Globs of what no tool may see. The default hides .env files and private keys. */
  readonly exclude?: readonly string[];
  /** The encoding of the files under study. The default is UTF-8. */
  readonly encoding?: string;
}

/** One agent, in this process. */
export interface Session<Answer> {
  /** Runs one attempt. A finished task gives its answer again, with no model call. */
  run(): Promise<Outcome<Answer>>;
  /** After "needs_input": records the answer for the next `run`. */
  answer(text: string): void;
  /** After "blocked": records what became of the call, or whether it is approved, for the next `run`. */
  decide(decision: Decision, reason?: string): void;
}

const Brief = v.object({ goal: v.string(), input: v.optional(v.unknown()) });

/** The folders that a session in this process is writing to. */
const busy = new Set<string>();

async function alone<T>(dir: PurePath, work: () => Promise<T>): Promise<T> {
  if (busy.has(dir.text)) throw new Error(`${dir.text} is in use by a session that is still running. Await it first.`);
  busy.add(dir.text);
  try {
    return await work();
  } finally {
    busy.delete(dir.text);
  }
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

/** A caller in plain JavaScript has no compiler to say what it left out. */
function requireOptions(options: SessionOptions<unknown>): void {
  const missing = (["role", "goal", "dir"] as const).filter((key) => options[key] === undefined);
  if (missing.length > 0) throw new TypeError(`sessionFor needs ${missing.join(" and ")} among its options.`);
}

function requireRole(definition: RoleDefinition<unknown>): Role {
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

function boundaryOf(options: SessionOptions<unknown>): Boundary {
  const { readRoots = ["."], writeRoots = [], base, exclude, encoding } = options;
  const [reads, writes] = [readRoots.map((root) => PurePath.of(root)), writeRoots.map((root) => PurePath.of(root))];
  const here = PurePath.of(".");
  const roots = [...reads, ...writes];
  const isNear = roots.some((root) => root.isWithin(here) || here.isWithin(root));
  return {
    base: PurePath.of(base ?? (isNear ? here : (roots[0] ?? here))),
    readRoots: reads,
    writeRoots: writes,
    exclude,
    encoding,
  };
}

/** A stored answer with its dates and sets again, which the contract makes anew from what was submitted. */
function revived({ supply: { answer } }: Role, messages: readonly Message[], stored: unknown): unknown {
  const submitted = exchangesIn(messages).findLast(({ result }) => result?.blocks[0].ending)?.call.arguments ?? "";
  // The second is for an answer that a hook rewrote.
  const same = [parseArguments(answer, submitted), answer.parse(stored)].find(
    (parsed) => parsed.kind === "valid" && jsonOf(parsed.value) === jsonOf(stored),
  );
  return same?.kind === "valid" ? same.value : stored;
}

/** One agent as a function call, with no database and no subprocess. Throws at once for a fault in the options. */
export function sessionFor<Answer = FreeText>(options: SessionOptions<Answer>): Session<Answer> {
  const { goal, input, fs = DISK, clock = SYSTEM_CLOCK } = options;
  requireOptions(options);
  const role = requireRole(options.role);
  requireInput(role, options);
  const { model, secrets } =
    role.supply.kind === "model" ? modelFrom(options.model, { fs, clock }) : { model: NO_MODEL, secrets: [] };
  const dir = PurePath.of(options.dir);
  const files = taskFiles(dir);

  function latest() {
    const agent = lastRecordedAgent(fs, dir);
    return {
      task: { fs, clock, dir, agent },
      outcome: agent > 0 ? readJson(fs, files.outcome(agent), StoredOutcome) : undefined,
    };
  }

  function claimFolder(): void {
    if (fs.stat(files.spec).kind === "missing")
      return writeJson(fs, files.spec, { goal, input, role: { name: role.declared.name } });
    const stored = readJson(fs, files.spec, Brief);
    if (stored.goal === goal && JSON.stringify(stored.input) === JSON.stringify(input)) return;
    throw new Error(`${dir.text} holds a task with another goal or input. Give each task a folder of its own.`);
  }

  async function attempt(): Promise<StoredOutcome> {
    claimFolder();
    const { task, outcome } = latest();
    if (outcome?.kind === "completed" || outcome?.kind === "exhausted") {
      return { ...outcome, value: revived(role, readTranscript(fs, dir), outcome.value) };
    }
    const agent = Math.max(task.agent, readTranscript(fs, dir).at(-1)?.agent ?? 0) + 1;
    const boundary = boundaryOf(options);
    return runAttempt({
      ...options,
      secrets: [...secrets, ...(options.secrets ?? [])],
      task: ROOT,
      origin: "operator",
      agent,
      dir,
      role,
      input,
      model,
      boundary,
    });
  }

  return {
    // The value passed the role's answer contract before it was stored, which is what makes it an `Answer`.
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion
    run: async () => ({ spent: NOTHING_SPENT, ...(await alone(dir, attempt)) }) as Outcome<Answer>,

    answer(text) {
      const { task, outcome } = latest();
      if (outcome?.kind !== "needs_input") throw new Error("The agent has asked no question.");
      appendAnswer(task, text, "operator");
    },

    decide(decision, reason) {
      const { task, outcome } = latest();
      const isRecorded =
        outcome?.kind === "blocked" && outcome.call && recordDecision(task, outcome.call, decision, reason);
      if (!isRecorded) throw new Error(`The agent has no held call that could be "${decision}".`);
    },
  };
}

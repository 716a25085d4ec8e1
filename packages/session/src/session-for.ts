import {
  jsonOf,
  NO_BUS,
  NOTHING_SPENT,
  ROOT,
  StoredOutcome,
  SYSTEM_CLOCK,
  TIMER_NOTE,
  timestamp,
  type AgentBus,
  type FreeText,
  type Message,
  type Outcome,
} from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";
import { readSecrets } from "@ancalagon/llm";
import { declareJson, makePrivateFolder, openTaskFolder } from "@ancalagon/store";
import { parseArguments, type Boundary } from "@ancalagon/tools";
import * as v from "valibot";
import { exchangesIn } from "./exchanges.ts";
import { standingEnding } from "./history.ts";
import type { Decision } from "./ledger.ts";
import { isSubmit, type Role } from "./role/check-role.ts";
import { requireInput } from "./role/input.ts";
import { runAttempt } from "./run-attempt.ts";
import { appendAnswer, recordDecision } from "./steering.ts";
import { Limits, openMeter } from "./library/limits.ts";
import { lockFolder } from "./library/lock.ts";
import { modelFrom, NO_MODEL } from "./library/model.ts";
import { requireOptions, requireRole, type SessionOptions } from "./library/options.ts";

/** One agent, in this process. */
export interface Session<Answer> {
  /** Runs one attempt. A finished task gives its answer again, with no model call. */
  run(): Promise<Outcome<Answer>>;
  /** After "needs_input": records the answer for the next `run`. */
  answer(text: string): void;
  /** After "blocked": records what became of the call, or whether it is approved, for the next `run`. */
  decide(decision: Decision, reason?: string): void;
}

/** The spec.json of a session. `started` is when the task was first run. */
const SessionSpec = v.object({
  goal: v.string(),
  input: v.optional(v.unknown()),
  role: v.optional(v.unknown()),
  started: v.optional(v.pipe(v.string(), v.isoTimestamp())),
});

/** A file's times come from a coarser clock than ours, and can lag it by 10 ms. */
const FILE_TIME_LAG_MS = 25;

/** Waits until any file that is written will be seen to have changed since `began`. */
async function waitForFileTimes(began: number): Promise<void> {
  const left = Math.min(began + FILE_TIME_LAG_MS - Date.now(), FILE_TIME_LAG_MS);
  if (left > 0) await SYSTEM_CLOCK.sleep(left);
}

/** A role that never answers has no other way to rest than `idle`, and its caller is what runs it again. */
function chooseBus({ tools }: Role): AgentBus {
  return [...tools.keys()].some(isSubmit) ? NO_BUS : { ...NO_BUS, requireWaker: () => Promise.resolve() };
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
  requireOptions(options);
  const { goal, input, fs = DISK, clock = SYSTEM_CLOCK } = options;
  const role = requireRole(options.role);
  requireInput(role, options);
  const { model, variables } =
    role.supply.kind === "model" ? modelFrom(options.model, { fs, clock }) : { model: NO_MODEL, variables: [] };
  const secrets = [...readSecrets(variables, process.env), ...(options.secrets ?? [])];
  const dir = fs.realPath(PurePath.of(options.dir));
  const folder = openTaskFolder(fs, dir, secrets);
  const spec = declareJson(fs, folder.spec.path, { schema: SessionSpec });

  function latest() {
    const agent = folder.findLastAgent();
    return { task: { folder, clock, agent }, outcome: folder.outcome(agent).find() };
  }

  function readBrief() {
    const stored = spec.read();
    if (stored.goal === goal && JSON.stringify(stored.input) === JSON.stringify(input)) return stored;
    throw new Error(`${dir.text} holds a task with another goal or input. Give each task a folder of its own.`);
  }

  /** The answer that the folder already holds. It is final, so it can be read with no lock. */
  function findAnswer(): StoredOutcome | undefined {
    const { outcome } = latest();
    if (outcome?.kind !== "completed" && outcome?.kind !== "exhausted") return undefined;
    readBrief();
    return { ...outcome, value: revived(role, folder.transcript.read(), outcome.value) };
  }

  /** Gives the time at which the task began. It is compared with files' times, so it never comes from `clock`. */
  function beginTask(messages: readonly Message[]): number {
    const now = timestamp(SYSTEM_CLOCK);
    if (!spec.exists()) spec.write({ goal, input, role: { name: role.declared.name }, started: now });
    return Date.parse(readBrief().started ?? messages[0]?.ts ?? now);
  }

  /** No supervisor keeps time here, so to be run again is what wakes a role that has a timer. */
  function ringTimer(messages: readonly Message[]): void {
    const { task, outcome } = latest();
    if (outcome?.kind !== "idling" || !outcome.wake?.after_s || !standingEnding(messages)) return;
    const { origin, wake, text } = TIMER_NOTE;
    folder.transcript.open(task).append({ role: "user", origin, wake, blocks: [{ kind: "text", text }] });
  }

  async function attempt(): Promise<StoredOutcome> {
    const messages = folder.transcript.read();
    const began = beginTask(messages);
    ringTimer(messages);
    const boundary = { ...boundaryOf(options), began };
    if (boundary.writeRoots.length > 0) await waitForFileTimes(began);
    return runAttempt({
      ...options,
      bus: options.bus ?? chooseBus(role),
      meter: options.meter ?? openMeter(folder, messages, v.parse(Limits, { ...options.limits })),
      secrets,
      task: ROOT,
      origin: "operator",
      agent: Math.max(folder.findLastAgent(), messages.at(-1)?.agent ?? 0) + 1,
      dir,
      role,
      input,
      model,
      boundary,
    });
  }

  function takeFolder(): () => void {
    makePrivateFolder(fs, dir);
    return lockFolder(fs, dir);
  }

  async function attemptAlone(): Promise<StoredOutcome> {
    const release = takeFolder();
    try {
      // Another process may have finished the task just before the lock was taken.
      return findAnswer() ?? (await attempt());
    } finally {
      release();
    }
  }

  function steer(change: (state: ReturnType<typeof latest>) => void): void {
    const release = takeFolder();
    try {
      change(latest());
    } finally {
      release();
    }
  }

  return {
    // The value passed the role's answer contract before it was stored, which is what makes it an `Answer`.
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion
    run: async () => ({ spent: NOTHING_SPENT, ...(findAnswer() ?? (await attemptAlone())) }) as Outcome<Answer>,

    answer(text) {
      if (typeof text !== "string") throw new TypeError("An answer must be a string.");
      steer(({ task, outcome }) => {
        if (outcome?.kind !== "needs_input") throw new Error("The agent has asked no question.");
        appendAnswer(task, text, "operator");
      });
    },

    decide(decision, reason) {
      if (!v.is(v.optional(v.string()), reason)) throw new TypeError("A reason must be a string.");
      steer(({ task, outcome }) => {
        const isRecorded =
          outcome?.kind === "blocked" && outcome.call && recordDecision(task, outcome.call, decision, reason);
        if (!isRecorded) throw new Error(`The agent has no held call that could be "${decision}".`);
      });
    },
  };
}

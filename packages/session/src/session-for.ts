import {
  FreeText,
  Message,
  NO_BUS,
  NOTHING_SPENT,
  ROOT,
  StoredOutcome,
  SYSTEM_CLOCK,
  TIMER_NOTE,
  timestamp,
  toJson,
  type AgentBus,
  type Finding,
  type Outcome,
} from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";
import { requireInput, requireLoneRole, type Role } from "@ancalagon/profiles";
import { declareJson, openTaskFolder } from "@ancalagon/store";
import { parseArguments } from "@ancalagon/tools";
import { findEnding, listOpenCalls, pairCalls } from "@ancalagon/transcript";
import * as v from "valibot";
import { appendAnswer, appendFollowUp } from "./inbox.ts";
import { recordDecision, type Decision } from "./ledger.ts";
import { findFollowUp, findNextFollowUp, makeFollowUpRole } from "./library/follow-up.ts";
import { openMeter, TaskLimits } from "./library/limits.ts";
import { lockFolder } from "./library/lock.ts";
import { NO_MODEL, resolveModel } from "./library/model.ts";
import { makeLoneBoundary, requireOptions, type SessionOptions } from "./library/options.ts";
import { isRecorded } from "./resume.ts";
import { runAttempt } from "./run-attempt.ts";

/** One agent, in this process. */
export interface Session<Answer> {
  /** Runs one attempt. A finished task gives its answer again, with no model call. */
  run(): Promise<Outcome<Answer>>;
  /**
   * Runs one attempt at a further question to a task that has answered, with all that it has read. `run` still gives the first
   * answer. The same `question` again goes on where it stopped, or gives its answer with no model call.
   */
  followUp(question: string): Promise<Outcome<Finding>>;
  /** Records the answer to a "needs_input" outcome, for the next `run` or `followUp`. */
  answer(text: string): void;
  /** Records what became of the call in a "blocked" outcome, or whether it is approved, likewise. */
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
const CALLER_WAKES: AgentBus = { ...NO_BUS, requireWaker: () => Promise.resolve() };

/** Returns a stored answer with its dates and sets again, which the contract makes anew from what was submitted. */
function reviveAnswer({ supply: { answer } }: Role, messages: readonly Message[], stored: unknown): unknown {
  const submitted = pairCalls(messages).findLast(({ result }) => result?.blocks[0].ending)?.call.arguments ?? "";
  // The stored value is tried too, because a hook may have rewritten what was submitted.
  const same = [parseArguments(answer, submitted), answer.parse(stored)].find(
    (parsed) => parsed.kind === "valid" && toJson(parsed.value) === toJson(stored),
  );
  return same?.kind === "valid" ? same.value : stored;
}

function toOutcome<Answer>(stored: StoredOutcome): Outcome<Answer> {
  // The value passed the role's answer contract before it was stored, which is what makes it an `Answer`.
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return { spent: NOTHING_SPENT, ...stored } as Outcome<Answer>;
}

/** Makes one agent a function call, with no database and no subprocess. Throws at once for a fault in the options. */
export function sessionFor<Answer = FreeText>(options: SessionOptions<Answer>): Session<Answer> {
  requireOptions(options);
  const { goal, input, fs = DISK, clock = SYSTEM_CLOCK } = options;
  const role = requireLoneRole(options.role);
  requireInput(role, options);
  const { model, keys } =
    role.supply.kind === "model" ? resolveModel(options.model, { fs, clock }) : { model: NO_MODEL, keys: [] };
  const secrets = [...keys, ...(options.secrets ?? [])];
  const dir = fs.realPath(PurePath.of(options.dir));
  const folder = openTaskFolder(fs, dir, secrets);
  const spec = declareJson(fs, folder.spec.path, { schema: SessionSpec });

  function readLatest() {
    const agent = folder.findLastAgent();
    return { task: { folder, clock, agent }, outcome: folder.outcome(agent).find() };
  }

  const findLastAgent = (messages: readonly Message[]) => Math.max(folder.findLastAgent(), messages.at(-1)?.agent ?? 0);

  function requireSameTask() {
    const stored = spec.read();
    if (stored.goal === goal && JSON.stringify(stored.input) === JSON.stringify(input)) return stored;
    throw new Error(`${dir.text} holds a task with another goal or input. Give each task a folder of its own.`);
  }

  function readAnswer(agent: number) {
    const outcome = folder.outcome(agent).find();
    return outcome?.kind === "completed" || outcome?.kind === "exhausted" ? outcome : undefined;
  }

  /** Returns the answer to the goal, if the folder holds it. It is final, so it can be read with no lock. */
  function findAnswer(): StoredOutcome | undefined {
    const last = folder.findLastAgent();
    // A role that works in rounds has a long transcript, with no follow-up and no submitted answer in it.
    const messages = last > 0 && role.givesAnswer ? folder.transcript.read() : [];
    const next = findNextFollowUp(messages);
    const outcome = readAnswer(next?.agent ?? last);
    if (!outcome) return undefined;
    requireSameTask();
    return { ...outcome, value: reviveAnswer(role, messages.slice(0, next?.seq), outcome.value) };
  }

  /** Returns the time at which the task began. It is compared with files' times, so it never comes from `clock`. */
  function beginTask(messages: readonly Message[]): number {
    const now = timestamp(SYSTEM_CLOCK);
    if (!spec.exists()) spec.write({ goal, input, role: { name: role.declared.name }, started: now });
    return Date.parse(requireSameTask().started ?? messages[0]?.ts ?? now);
  }

  /** No supervisor keeps time here, so to be run again is what wakes a role that has a timer. */
  function ringTimer(messages: readonly Message[]): void {
    if (role.wakeAfterS === undefined || findEnding(messages)?.kind !== "idling") return;
    const { task, outcome } = readLatest();
    // An attempt that failed, or died before it wrote its outcome, never fell asleep.
    if (outcome?.kind !== "idling" || !isRecorded(folder, messages)) return;
    const { origin, wake, text } = TIMER_NOTE;
    folder.transcript.open(task).append({ role: "user", origin, wake, blocks: [{ kind: "text", text }] });
  }

  async function attempt(as: Role, readOnly?: readonly PurePath[]): Promise<StoredOutcome> {
    const messages = folder.transcript.read();
    const boundary = { ...makeLoneBoundary(options), readOnly, began: beginTask(messages) };
    ringTimer(messages);
    if (boundary.writeRoots.length > 0) await waitForFileTimes(boundary.began);
    const bus = options.bus ?? (role.givesAnswer ? NO_BUS : CALLER_WAKES);
    const meter = options.meter ?? openMeter(folder, messages, v.parse(TaskLimits, { ...options.limits }));
    const agent = findLastAgent(messages) + 1;
    const task = { task: ROOT, origin: "operator", agent, dir, role: as, input } as const;
    const outcome = await runAttempt({ ...options, ...task, bus, meter, secrets, model, boundary });
    await fs.sync([dir]);
    return outcome;
  }

  async function whileLocked<T>(work: () => Promise<T>): Promise<T> {
    const release = lockFolder(fs, dir);
    try {
      return await work();
    } finally {
      release();
    }
  }

  /** Another process may finish the task just before the lock is taken, so the answer is looked for twice. */
  const run = async () => findAnswer() ?? whileLocked(async () => findAnswer() ?? attempt(role));

  async function followUp(question: string): Promise<StoredOutcome> {
    const as = makeFollowUpRole(options.role, role);
    const messages = folder.transcript.read();
    const asked = findFollowUp(messages, question, secrets);
    const next = asked && findNextFollowUp(messages, asked.seq);
    const last = next?.agent ?? folder.findLastAgent();
    const known = asked && last > asked.agent && readAnswer(last);
    if (known) return known;
    if (!asked || next) {
      if (listOpenCalls(messages).length > 0)
        throw new Error("The last follow-up stopped in the middle of a call. Give followUp that question first.");
      appendFollowUp({ folder, clock, agent: findLastAgent(messages) }, question);
    }
    // The first answer may be that file.
    return attempt(as, [folder.answer.path]);
  }

  function steer(change: (latest: ReturnType<typeof readLatest>) => void): void {
    const release = lockFolder(fs, dir);
    try {
      change(readLatest());
    } finally {
      release();
    }
  }

  return {
    run: async () => toOutcome<Answer>(await run()),

    async followUp(question) {
      if (typeof question !== "string" || question.trim() === "") throw new TypeError("A follow-up must be some text.");
      if (!findAnswer()) throw new Error("The agent has not answered yet, so there is nothing to follow up. Call run.");
      return toOutcome<Finding>(await whileLocked(() => followUp(question)));
    },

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
        const call = outcome?.kind === "blocked" ? outcome.call : undefined;
        if (!call || !recordDecision(task, call, decision, reason))
          throw new Error(`The agent has no held call that could be "${decision}".`);
      });
    },
  };
}

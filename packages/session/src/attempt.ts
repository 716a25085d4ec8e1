import {
  Access,
  listRounds,
  NO_BUS,
  NO_CHILDREN,
  NO_LETTERBOX,
  NOTHING_SPENT,
  SYSTEM_CLOCK,
  timestamp,
  UNMETERED,
  type AgentBus,
  type Children,
  type Clock,
  type Letterbox,
  type Message,
  type Meter,
  type Model,
  type Spent,
  type Usage,
} from "@ancalagon/contracts";
import { DISK, type FileSystem, type PurePath } from "@ancalagon/fs";
import { requireInput, type Role } from "@ancalagon/profiles";
import { mask, type Journal, type TaskFolder, type Transcript } from "@ancalagon/store";
import { openWorkspace, type Boundary, type ToolContext, type Workspace } from "@ancalagon/tools";
import { findLastNews, type ViewLimits } from "@ancalagon/transcript";
import { openLedger, type Ledger } from "./ledger.ts";

/** An event tells whoever is watching of an attempt's progress. A "text" is the next piece of a reply's prose, as it streams. */
export type SessionEvent =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "reply"; readonly text: string; readonly usage: Usage }
  | { readonly kind: "tool_call"; readonly name: string; readonly arguments: string }
  | { readonly kind: "tool_result"; readonly name: string; readonly text: string; readonly isError: boolean }
  | { readonly kind: "notice"; readonly text: string };

/** An attempt works through these. Each has a default that suits one agent on its own. */
export interface Surroundings {
  readonly fs: FileSystem;
  readonly clock: Clock;
  readonly bus: AgentBus;
  readonly children: Children;
  readonly letterbox: Letterbox;
  readonly meter: Meter;
  /** Aborting ends the attempt as "paused", and a later one goes on from there. */
  readonly signal: AbortSignal;
  /** This is awaited before each model call and tool call, and is the last chance to abort `signal`. */
  readonly checkIn: () => Promise<void>;
  readonly onEvent: (event: SessionEvent) => void;
  /** Old tool output is sent as pointers above this size, and old turns as a checkpoint. 0 sends the whole history. */
  readonly compactAboveTokens: number;
  /** These are masked in all that is stored, or sent to a model. */
  readonly secrets: readonly string[];
}

/** One attempt at one task. */
export interface AttemptOptions extends Partial<Surroundings> {
  readonly task: string;
  readonly agent: number;
  readonly dir: PurePath;
  readonly role: Role;
  readonly goal: string;
  /** This says who set the goal. */
  readonly origin: "operator" | "parent";
  /** The input is as it was given, and the role's contract parses it. */
  readonly input: unknown;
  readonly model: Model;
  readonly boundary: Boundary;
  /** A replay adds the recorded checkpoints here. It is called before each model call, in place of compacting. */
  readonly compact?: (attempt: Pick<Attempt, "transcript">) => void;
  /** A replay gives the task's whole recorded transcript, which says which calls were interrupted, and when a loop was ended. */
  readonly recorded?: readonly Message[];
}

/** An attempt under way. Only `spent` and `room` change; all else that it learns is written, and `fs.sync()` then makes it safe. */
export interface Attempt extends Omit<AttemptOptions, keyof Surroundings>, Surroundings {
  readonly folder: TaskFolder;
  readonly transcript: Transcript;
  readonly ledger: Ledger;
  readonly logAnswerFile: (effect: string) => void;
  readonly workspace: Workspace;
  readonly parsedInput: unknown;
  readonly accesses: Journal<Access>;
  readonly spent: Spent;
  room: ViewLimits;
}

/** The history may fill this share of a known context window, which leaves the rest for tools, new output and a reply. */
export const WINDOW_SHARE = 0.6;

/** Returns the tokens that a view should stay under. */
export function viewLimit({ model, compactAboveTokens }: Pick<Attempt, "model" | "compactAboveTokens">): number {
  const window = (model.contextWindow || Infinity) * WINDOW_SHARE;
  return compactAboveTokens === 0 ? Infinity : Math.min(compactAboveTokens, window);
}

/** Fills in every default. An option that is given as undefined counts as left out. */
export function fillDefaults(options: AttemptOptions): AttemptOptions & Surroundings {
  const { fs = DISK, clock = SYSTEM_CLOCK, signal = new AbortController().signal, onEvent = () => undefined } = options;
  const { bus = NO_BUS, children = NO_CHILDREN, letterbox = NO_LETTERBOX, meter = UNMETERED } = options;
  const { checkIn = () => Promise.resolve(), compactAboveTokens = 60_000, secrets = [] } = options;
  const ports = { fs, clock, bus, children, letterbox, meter };
  return { ...options, ...ports, signal, onEvent, checkIn, compactAboveTokens, secrets };
}

/** Opens a task's files for its one writer. */
export function openAttempt(options: AttemptOptions & Surroundings, folder: TaskFolder): Attempt {
  const { fs, dir, agent, clock, boundary, secrets } = options;
  const transcript = folder.transcript.open({ agent, clock });
  const accesses = folder.access.open();
  const citations = folder.citations.open();

  const unwritable = new AbortController();
  function append<T>(journal: Journal<T & { agent: number; ts: string }>, entry: T): void {
    try {
      journal.append({ ...entry, agent, ts: timestamp(clock) });
    } catch (error) {
      // This runs inside a tool, where an error alone would pass for the tool's own failure.
      unwritable.abort(error);
      throw error;
    }
  }
  const record: Workspace["record"] = (access) => append(accesses, access);
  const recordCitation: Workspace["recordCitation"] = (citation) => append(citations, citation);

  return {
    ...options,
    signal: AbortSignal.any([options.signal, unwritable.signal]),
    // A tool's call and result have been masked on their way into the transcript.
    onEvent: (event) => options.onEvent("name" in event ? event : { ...event, text: mask(secrets, event.text) }),
    folder,
    transcript,
    ledger: openLedger(folder, clock),
    logAnswerFile: folder.answer.openLog(),
    workspace: openWorkspace({ fs, boundary, taskDir: dir, secrets, record, recordCitation }),
    parsedInput: requireInput(options.role, options),
    accesses,
    spent: { ...NOTHING_SPENT },
    room: { tokens: viewLimit(options), resultLength: Infinity },
  };
}

/** Returns what one call's tool and hooks are given. */
export function makeToolContext(attempt: Attempt, tool: string, callId: string, effectId = callId): ToolContext {
  const { task, goal, parsedInput: input, workspace, signal, bus, children } = attempt;
  const shared = { task, goal, input, workspace, signal, bus, children };
  return {
    ...shared,
    tool,
    callId,
    effectId,
    get read() {
      return [...new Set(attempt.accesses.records.filter(({ kind }) => kind === "read").map(({ path }) => path))];
    },
    get newsThrough() {
      return findLastNews(attempt.transcript.messages);
    },
    get rounds() {
      return listRounds(attempt.transcript.messages);
    },
  };
}

/** Returns what is left of one of the attempt's two budgets. */
export function countLeft({ role, spent }: Attempt, budget: "turns" | "tool_calls"): number {
  const allowed = role.declared.budget[budget];
  return allowed === "infinite" ? Infinity : Math.max(0, allowed - spent[budget]);
}

/** Throws if the attempt has been asked to stop. */
export async function throwIfStopped(attempt: Attempt): Promise<void> {
  await attempt.checkIn();
  attempt.signal.throwIfAborted();
}

/** Adds a model call's tokens to what the attempt has spent. */
export function spendTokens({ spent }: Attempt, { input, output }: Usage): void {
  spent.input_tokens += input;
  spent.output_tokens += output;
}

/** Adds the harness's own words to the conversation. */
export function tellModel(attempt: Attempt, text: string): void {
  attempt.transcript.append({ role: "user", origin: "harness", blocks: [{ kind: "text", text }] });
}

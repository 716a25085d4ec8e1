import {
  Access,
  NO_BUS,
  NO_CHILDREN,
  NO_LETTERBOX,
  NOTHING_SPENT,
  roundsIn,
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
import { mask, type TaskFolder, type Transcript } from "@ancalagon/store";
import { openWorkspace, type Boundary, type ToolContext, type Workspace } from "@ancalagon/tools";
import type { Room } from "@ancalagon/transcript";
import { newsThrough } from "./history.ts";
import { openLedger, type Ledger } from "./ledger.ts";
import type { Role } from "./role/check-role.ts";
import { requireInput } from "./role/input.ts";

/** Progress, for whoever is watching. */
export type SessionEvent =
  | { readonly kind: "reply"; readonly text: string; readonly usage: Usage }
  | { readonly kind: "tool_call"; readonly name: string; readonly arguments: string }
  | { readonly kind: "tool_result"; readonly name: string; readonly text: string; readonly isError: boolean }
  | { readonly kind: "notice"; readonly text: string };

/** What surrounds an attempt. Each has a default that suits one agent on its own. */
export interface Surroundings {
  readonly fs: FileSystem;
  readonly clock: Clock;
  readonly bus: AgentBus;
  readonly children: Children;
  readonly letterbox: Letterbox;
  readonly meter: Meter;
  /** Aborting ends the attempt as "paused", and a later one goes on from there. */
  readonly signal: AbortSignal;
  /** Awaited before each model call and tool call: the last chance to abort `signal`. */
  readonly checkIn: () => Promise<void>;
  readonly onEvent: (event: SessionEvent) => void;
  /** Old tool output is sent as pointers above this size, and old turns as a checkpoint. 0 sends the whole history. */
  readonly compactAboveTokens: number;
  /** Masked in all that is stored, or sent to a model. */
  readonly secrets: readonly string[];
}

/** One attempt at one task. */
export interface AttemptOptions extends Partial<Surroundings> {
  readonly task: string;
  readonly agent: number;
  readonly dir: PurePath;
  readonly role: Role;
  readonly goal: string;
  /** Who set the goal. */
  readonly origin: "operator" | "parent";
  /** As it was given; the role's contract parses it. */
  readonly input: unknown;
  readonly model: Model;
  readonly boundary: Boundary;
  /** Called before each model call, in place of compacting when that is due. A replay adds the recorded checkpoints here. */
  readonly compact?: (attempt: Pick<Attempt, "transcript">) => void;
  /** In a replay, the task's whole recorded transcript. It says which calls were interrupted, and when a loop was ended. */
  readonly recorded?: readonly Message[];
}

/** An attempt under way. Only `spent` and `room` change; all else that it learns goes to disk. */
export interface Attempt extends Omit<AttemptOptions, keyof Surroundings>, Surroundings {
  readonly folder: TaskFolder;
  readonly transcript: Transcript;
  readonly ledger: Ledger;
  readonly logAnswerFile: (effect: string) => void;
  readonly workspace: Workspace;
  readonly parsedInput: unknown;
  readonly accesses: readonly Access[];
  spent: Spent;
  room: Room;
}

/** The share of a known context window that the history may fill, leaving the rest for tools, new output and a reply. */
export const WINDOW_SHARE = 0.6;

/** The tokens that a view should stay under. */
export function viewLimit({ model, compactAboveTokens }: Pick<Attempt, "model" | "compactAboveTokens">): number {
  const window = (model.contextWindow || Infinity) * WINDOW_SHARE;
  return compactAboveTokens === 0 ? Infinity : Math.min(compactAboveTokens, window);
}

/** The options with every default filled in. An option given as undefined counts as left out. */
export function withDefaults(options: AttemptOptions): AttemptOptions & Surroundings {
  const { fs = DISK, clock = SYSTEM_CLOCK, signal = new AbortController().signal, onEvent = () => undefined } = options;
  return { ...options, fs, clock, signal, onEvent, ...collaborators(options) };
}

function collaborators(options: AttemptOptions) {
  const { bus = NO_BUS, children = NO_CHILDREN, letterbox = NO_LETTERBOX, meter = UNMETERED } = options;
  const { checkIn = () => Promise.resolve(), compactAboveTokens = 60_000, secrets = [] } = options;
  return { bus, children, letterbox, meter, checkIn, compactAboveTokens, secrets };
}

/** Opens a task's files for its one writer. */
export function openAttempt(options: AttemptOptions & Surroundings, folder: TaskFolder): Attempt {
  const { fs, dir, agent, clock, boundary, secrets } = options;
  const transcript = folder.transcript.open({ agent, clock });
  const accesses = folder.access.open();
  const citations = folder.citations.open();

  const unwritable = new AbortController();
  const stamped =
    <T>(append: (entry: T & { agent: number; ts: string }) => void) =>
    (entry: T) => {
      try {
        append({ ...entry, agent, ts: timestamp(clock) });
      } catch (error) {
        // This runs inside a tool, where an error alone would pass for the tool's own failure.
        unwritable.abort(error);
        throw error;
      }
    };
  const record: Workspace["record"] = stamped((access) => accesses.append(access));
  const recordCitation: Workspace["recordCitation"] = stamped((citation) => citations.append(citation));

  return {
    ...options,
    signal: AbortSignal.any([options.signal, unwritable.signal]),
    onEvent: (event) => options.onEvent("text" in event ? { ...event, text: mask(secrets, event.text) } : event),
    folder,
    transcript,
    ledger: openLedger(folder, clock),
    logAnswerFile: folder.answer.openLog(),
    workspace: openWorkspace({ fs, boundary, taskDir: dir, secrets, record, recordCitation }),
    parsedInput: requireInput(options.role, options),
    accesses: accesses.records,
    spent: NOTHING_SPENT,
    room: { tokens: viewLimit(options), resultLength: Infinity },
  };
}

/** What one call's tool and hooks are given. */
export function contextFor(attempt: Attempt, tool: string, callId: string, effectId = callId): ToolContext {
  const { task, goal, parsedInput: input, workspace, signal, bus, children } = attempt;
  return {
    task,
    goal,
    input,
    tool,
    callId,
    effectId,
    workspace,
    signal,
    bus,
    children,
    get read() {
      return [...new Set(attempt.accesses.filter(({ kind }) => kind === "read").map(({ path }) => path))];
    },
    get newsThrough() {
      return newsThrough(attempt.transcript.messages);
    },
    get rounds() {
      return roundsIn(attempt.transcript.messages);
    },
  };
}

/** What is left of one of the attempt's two budgets. */
export function left({ role, spent }: Attempt, budget: "turns" | "tool_calls"): number {
  const allowed = role.declared.budget[budget];
  return allowed === "infinite" ? Infinity : Math.max(0, allowed - spent[budget]);
}

/** Throws if the attempt has been asked to stop. */
export async function throwIfStopped(attempt: Attempt): Promise<void> {
  await attempt.checkIn();
  attempt.signal.throwIfAborted();
}

/** Adds a model call's tokens to what the attempt has spent. */
export function spendTokens(attempt: Attempt, { input, output }: Usage): void {
  const { spent } = attempt;
  attempt.spent = { ...spent, input_tokens: spent.input_tokens + input, output_tokens: spent.output_tokens + output };
}

/** Adds the harness's own words to the conversation. */
export function say(attempt: Attempt, text: string): void {
  attempt.transcript.append({ role: "user", origin: "harness", blocks: [{ kind: "text", text }] });
}

import type { TextBlock, ToolCall } from "@ancalagon/contracts";

/** A tool call in a script. */
export interface ScriptedCall {
  readonly kind: "call";
  readonly name: string;
  readonly arguments: string;
}

/** Prose, one call, or several of each. An empty array is a reply with nothing in it. */
export type ScriptedReply = string | ScriptedCall | readonly (string | ScriptedCall)[];

/** An answer, or a function that gives one. An async function holds its answer back. */
export type ScriptStep<Request, Answer> = Answer | ((request: Request) => Answer | Promise<Answer>);

/** One step a turn; or such steps for each task; or one function for every turn. */
export type Script<Request, Answer = ScriptedReply> =
  | readonly ScriptStep<Request, Answer>[]
  | Readonly<Record<string, readonly ScriptStep<Request, Answer>[]>>
  | ((request: Request) => Answer | Promise<Answer>);

/** Scripts a call to the tool `name`. A string is sent as the raw arguments, so it may be broken JSON. */
export function call(name: string, args: unknown = {}): ScriptedCall {
  return { kind: "call", name, arguments: typeof args === "string" ? args : JSON.stringify(args) };
}

/** Where a request stands in a script. */
interface ScriptPosition {
  /** Turns count from 1. */
  readonly turn: number;
  readonly pickKey: (keys: readonly string[]) => string | undefined;
}

const isList: (value: unknown) => value is readonly unknown[] = Array.isArray;

function isFunction<Request, Answer>(
  step: ScriptStep<Request, Answer>,
): step is (request: Request) => Answer | Promise<Answer> {
  return typeof step === "function";
}

/** Returns what the script says at `position`, or undefined past its end. */
export async function play<Request, Answer>(
  script: Script<Request, Answer>,
  request: Request,
  position: ScriptPosition,
): Promise<Answer | undefined> {
  if (typeof script === "function") return script(request);
  const steps = isList(script) ? script : script[position.pickKey(Object.keys(script)) ?? ""];
  const step = steps?.[position.turn - 1];
  if (step === undefined) return undefined;
  return isFunction(step) ? step(request) : step;
}

/** Turns a scripted reply into blocks. Call ids come from the turn, so they are the same after a resume. */
export function toBlocks(reply: ScriptedReply, turn: number): (TextBlock | ToolCall)[] {
  return [reply]
    .flat()
    .filter((part) => part !== "")
    .map((part, index) =>
      typeof part === "string"
        ? { kind: "text", text: part }
        : { kind: "tool_call", id: `call_${turn}_${index + 1}`, name: part.name, arguments: part.arguments },
    );
}

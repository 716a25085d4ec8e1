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
export type Step<Request, Answer> = Answer | ((request: Request) => Answer | Promise<Answer>);

/** One step a turn; or such steps for each task; or one function for every turn. */
export type Script<Request, Answer = ScriptedReply> =
  | readonly Step<Request, Answer>[]
  | Readonly<Record<string, readonly Step<Request, Answer>[]>>
  | ((request: Request) => Answer | Promise<Answer>);

/** A call to the tool `name`. A string is sent as the raw arguments, so it may be broken JSON. */
export function call(name: string, args: unknown = {}): ScriptedCall {
  return { kind: "call", name, arguments: typeof args === "string" ? args : JSON.stringify(args) };
}

/** Where a request stands in a script. */
interface Place {
  /** From 1. */
  readonly turn: number;
  readonly pickKey: (keys: readonly string[]) => string | undefined;
}

const isList: (value: unknown) => value is readonly unknown[] = Array.isArray;

function isFunction<Request, Answer>(
  step: Step<Request, Answer>,
): step is (request: Request) => Answer | Promise<Answer> {
  return typeof step === "function";
}

/** What the script says at `place`, or undefined past its end. */
export async function play<Request, Answer>(
  script: Script<Request, Answer>,
  request: Request,
  place: Place,
): Promise<Answer | undefined> {
  if (typeof script === "function") return script(request);
  const steps = isList(script) ? script : script[place.pickKey(Object.keys(script)) ?? ""];
  const step = steps?.[place.turn - 1];
  if (step === undefined) return undefined;
  return isFunction(step) ? step(request) : step;
}

/** A scripted reply as blocks. Call ids come from the turn, so they are the same after a resume. */
export function blocksOf(reply: ScriptedReply, turn: number): (TextBlock | ToolCall)[] {
  return [reply]
    .flat()
    .filter((part) => part !== "")
    .map((part, index) =>
      typeof part === "string"
        ? { kind: "text", text: part }
        : { kind: "tool_call", id: `call_${turn}_${index + 1}`, name: part.name, arguments: part.arguments },
    );
}

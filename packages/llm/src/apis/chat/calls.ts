import { parseJson } from "@ancalagon/contracts";
import * as v from "valibot";
import { Arguments, Fields, Id, OptionalText } from "../fields.ts";

/** A call's name and arguments, or a piece of them. */
export const Invocation = v.object({ name: OptionalText, arguments: Arguments });

/** A tool call, or a streamed piece of one. */
export const CallFragment = v.pipe(
  v.object({
    index: v.fallback(v.optional(v.number()), undefined),
    id: Id,
    function: v.nullish(Invocation, {}),
    extra_content: v.nullish(Fields),
  }),
  v.transform(({ index, id, function: invocation, extra_content }) => {
    const carried: Fields = extra_content ? { extra_content } : {};
    return { index, id, ...invocation, carried };
  }),
);
export type CallFragment = v.InferOutput<typeof CallFragment>;

function isComplete(call: CallFragment): boolean {
  return parseJson(Fields, call.arguments).kind === "valid";
}

/** Finds the latest call that `next` could continue. */
function findCallToContinue(calls: readonly CallFragment[], { index, id }: CallFragment): CallFragment | undefined {
  const inPlace = calls.filter((call) => index === undefined || (call.index ?? 0) === index);
  return inPlace.findLast((call) => id !== "" && call.id === id) ?? inPlace.at(-1);
}

/** Some servers close a call by sending the whole of it once more. */
function repeats(call: CallFragment, next: CallFragment): boolean {
  return next.id !== "" && next.id === call.id && next.name === call.name && next.arguments === call.arguments;
}

/** Servers leave out indexes and ids, give every call the same ones, or repeat the name in every piece. */
function startsAnother(call: CallFragment, next: CallFragment): boolean {
  if (next.name === "" || call.name === "") return false;
  if (next.id !== "" && next.id !== call.id) return true;
  if (next.index === undefined && next.name !== call.name) return true;
  return (next.arguments !== "" || next.index === undefined) && isComplete(call);
}

function extend(call: CallFragment, next: CallFragment): void {
  call.id ||= next.id;
  if (next.name !== call.name) call.name += next.name;
  // An opening "{}" is a placeholder when more follows.
  call.arguments = call.arguments === "{}" && next.arguments.trim() ? next.arguments : call.arguments + next.arguments;
  Object.assign(call.carried, next.carried);
}

/** Adds a streamed piece to the calls so far. */
export function addFragment(calls: CallFragment[], next: CallFragment): void {
  const call = findCallToContinue(calls, next);
  if (call && repeats(call, next)) Object.assign(call.carried, next.carried);
  else if (call && !startsAnother(call, next)) extend(call, next);
  else calls.push(next);
}

import { parseJson } from "@ancalagon/contracts";
import * as v from "valibot";
import { Arguments, Fields, Id, Words } from "../api.ts";

/** A call's name and arguments, or a piece of them. */
export const Invocation = v.object({ name: Words, arguments: Arguments });

/** A tool call, or a streamed piece of one. */
export const Fragment = v.pipe(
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
export type Fragment = v.InferOutput<typeof Fragment>;

function isComplete(call: Fragment): boolean {
  return parseJson(Fields, call.arguments).kind === "valid";
}

/** The latest call that `next` could continue. */
function candidateFor(calls: readonly Fragment[], { index, id }: Fragment): Fragment | undefined {
  const inPlace = calls.filter((call) => index === undefined || (call.index ?? 0) === index);
  return inPlace.findLast((call) => id !== "" && call.id === id) ?? inPlace.at(-1);
}

/** Some servers close a call by sending the whole of it once more. */
function repeats(call: Fragment, next: Fragment): boolean {
  return next.id !== "" && next.id === call.id && next.name === call.name && next.arguments === call.arguments;
}

/** Servers leave out indexes and ids, give every call the same ones, or repeat the name in every piece. */
function startsAnother(call: Fragment, next: Fragment): boolean {
  if (next.name === "" || call.name === "") return false;
  if (next.id !== "" && next.id !== call.id) return true;
  if (next.index === undefined && next.name !== call.name) return true;
  return (next.arguments !== "" || next.index === undefined) && isComplete(call);
}

function extend(call: Fragment, next: Fragment): void {
  call.id ||= next.id;
  if (next.name !== call.name) call.name += next.name;
  // An opening "{}" is a placeholder when more follows.
  call.arguments = call.arguments === "{}" && next.arguments.trim() ? next.arguments : call.arguments + next.arguments;
  Object.assign(call.carried, next.carried);
}

/** Adds a streamed piece to the calls so far. */
export function addFragment(calls: Fragment[], next: Fragment): void {
  const call = candidateFor(calls, next);
  if (call && repeats(call, next)) Object.assign(call.carried, next.carried);
  else if (call && !startsAnother(call, next)) extend(call, next);
  else calls.push(next);
}

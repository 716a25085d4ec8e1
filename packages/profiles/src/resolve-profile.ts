import { isRecord } from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import { Answering, AnsweringAsFile, Deterministic, Experiment, Reviewing, Standing } from "./kinds.ts";
import { PROFILE_METHODS, type ProfileLike } from "./profile.ts";

const BUILT_IN = { Answering, AnsweringAsFile, Standing, Deterministic, Experiment, Reviewing };

/** How a role names its profile: a built-in one's name, a class, or an instance. */
export type ProfileSource = keyof typeof BUILT_IN | (new () => ProfileLike) | ProfileLike;

function lacking(value: unknown): readonly string[] {
  return PROFILE_METHODS.filter((method) => !isRecord(value) || typeof value[method] !== "function");
}

function isProfile(value: unknown): value is ProfileLike {
  return lacking(value).length === 0;
}

/** The profile that `source` names, or in words why it names none. */
export function profileFrom(source: unknown): ProfileLike | string {
  if (typeof source === "string" || source === undefined) {
    const known = Object.entries(BUILT_IN).find(([name]) => name === source)?.[1];
    const choices = `name one of ${Object.keys(BUILT_IN).join(", ")}, or your own`;
    return known
      ? new known()
      : `${source === undefined ? "a role needs a profile" : `there is no profile "${source}"`}; ${choices}`;
  }
  const name = typeof source === "function" ? source.name : "this value";
  try {
    const made: unknown = typeof source === "function" ? Reflect.construct(source, []) : source;
    if (isProfile(made)) return made;
    return `${name} is not a profile: it lacks the methods ${lacking(made).join(", ")}. Extend Profile from @ancalagon/profiles`;
  } catch (error) {
    return `${name} is not a profile: it must be a class that takes no arguments (${messageOf(error)})`;
  }
}

import { Ending, isContractLike, isRecord, toOneLine, type Parsed } from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import * as v from "valibot";
import { Answering, AnsweringAsFile, Deterministic, Experiment, Reviewing, Standing } from "./kinds.ts";
import { Profile } from "./profile.ts";

const BUILT_IN = { Answering, AnsweringAsFile, Standing, Deterministic, Experiment, Reviewing };

/** A role names its profile by a built-in one's name, a class, or an instance. */
export type ProfileSource = keyof typeof BUILT_IN | (new () => ProfileLike) | ProfileLike;

const Names = v.array(v.string());

/** These are the methods that make something a profile, each with what it must return. */
const METHODS = {
  supplies: v.object({ kind: v.picklist(["model", "function"]), answer: v.custom(isContractLike) }),
  brings: Names,
  faults: v.array(v.union([v.string(), v.object({ key: v.string(), message: v.string() })])),
  halts: v.optional(Ending),
  forces: v.optional(v.string()),
  offers: Names,
  mechanics: v.string(),
  instructs: v.string(),
  nudges: v.string(),
} satisfies Record<keyof Profile, v.GenericSchema>;

/** A profile, from this copy of the package or any other. */
export type ProfileLike = Pick<Profile, keyof Profile>;

/** A profile whose methods either return what they should, or throw one line that names the profile and the method. */
export interface CheckedProfile extends ProfileLike {
  readonly name: string;
}

function checkProfile(profile: ProfileLike): CheckedProfile {
  const name = profile.constructor?.name || "(unnamed)";

  function check<T>(method: keyof Profile, call: () => T): T {
    try {
      const result = call();
      if (result instanceof Promise) {
        // Left unhandled, its rejection would end the process before the fault below could be reported.
        result.catch(() => undefined);
        throw new TypeError("it must not be async");
      }
      const [issue] = v.safeParse(METHODS[method], result).issues ?? [];
      if (issue) throw new TypeError(`it gave the wrong kind of value. ${issue.message}`);
      return result;
    } catch (error) {
      throw new Error(`The profile ${name} failed in ${method}(): ${toOneLine(errorMessage(error), 500)}`, {
        cause: error,
      });
    }
  }

  return {
    name,
    supplies: (role) => check("supplies", () => profile.supplies(role)),
    brings: (role) => check("brings", () => profile.brings(role)),
    faults: (role) => check("faults", () => profile.faults(role)),
    halts: (turn) => check("halts", () => profile.halts(turn) || undefined),
    forces: (turn) => check("forces", () => profile.forces(turn) || undefined),
    offers: (turn) => check("offers", () => profile.offers(turn)),
    mechanics: (role) => check("mechanics", () => profile.mechanics(role)),
    instructs: (turn) => check("instructs", () => profile.instructs(turn)),
    nudges: (turn) => check("nudges", () => profile.nudges(turn)),
  };
}

const listMissing = (value: unknown) =>
  Object.keys(METHODS).filter((method) => !isRecord(value) || typeof value[method] !== "function");
const isProfile = (value: unknown): value is ProfileLike => listMissing(value).length === 0;
const refuse = (fault: string) => ({ kind: "invalid", faults: [fault] }) as const;

/** Returns the profile that `source` names, or why it names none. */
export function resolveProfile(source: unknown): Parsed<CheckedProfile> {
  if (typeof source === "string" || source === undefined) {
    const known = Object.entries(BUILT_IN).find(([name]) => name === source)?.[1];
    if (known) return resolveProfile(known);
    const fault = source === undefined ? "a role needs a profile" : `there is no profile "${source}"`;
    return refuse(`${fault}; name one of ${Object.keys(BUILT_IN).join(", ")}, or your own`);
  }
  const name = typeof source === "function" ? source.name : "this value";
  try {
    const made: unknown = typeof source === "function" ? Reflect.construct(source, []) : source;
    if (isProfile(made)) return { kind: "valid", value: checkProfile(made) };
    const missing = listMissing(made).join(", ");
    return refuse(`${name} is not a profile: it lacks the methods ${missing}. Extend Profile from @ancalagon/profiles`);
  } catch (error) {
    return refuse(`${name} is not a profile: it must be a class that takes no arguments (${errorMessage(error)})`);
  }
}

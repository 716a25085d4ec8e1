import { Ending, gist, isContractLike } from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import type { ProfileLike } from "@ancalagon/profiles";
import * as v from "valibot";

/** A profile whose faults each come as one line that names it and the method. */
export interface CheckedProfile extends ProfileLike {
  readonly name: string;
}

const Names = v.array(v.string());
const Supply = v.object({ kind: v.picklist(["model", "function"]), answer: v.custom(isContractLike) });
const Faults = v.array(v.union([v.string(), v.object({ key: v.string(), message: v.string() })]));

export function checkProfile(profile: ProfileLike): CheckedProfile {
  const name = profile.constructor?.name || "(unnamed)";

  function check<T>(method: keyof ProfileLike, schema: v.GenericSchema, call: () => T): T {
    try {
      const result = call();
      if (result instanceof Promise) {
        // Left unhandled, its rejection would end the process before the fault below could be reported.
        result.catch(() => undefined);
        throw new TypeError("it must not be async");
      }
      const [issue] = v.safeParse(schema, result).issues ?? [];
      if (issue) throw new TypeError(`it gave the wrong kind of value. ${issue.message}`);
      return result;
    } catch (error) {
      throw new Error(`The profile ${name} failed in ${method}(): ${gist(messageOf(error), 500)}`, { cause: error });
    }
  }

  return {
    name,
    supplies: (role) => check("supplies", Supply, () => profile.supplies(role)),
    brings: (role) => check("brings", Names, () => profile.brings(role)),
    faults: (role) => check("faults", Faults, () => profile.faults(role)),
    halts: (turn) => check("halts", v.optional(Ending), () => profile.halts(turn) || undefined),
    forces: (turn) => check("forces", v.optional(v.string()), () => profile.forces(turn) || undefined),
    offers: (turn) => check("offers", Names, () => profile.offers(turn)),
    mechanics: (role) => check("mechanics", v.string(), () => profile.mechanics(role)),
    instructs: (turn) => check("instructs", v.string(), () => profile.instructs(turn)),
    nudges: (turn) => check("nudges", v.string(), () => profile.nudges(turn)),
  };
}

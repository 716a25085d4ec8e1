import { expect, it } from "vitest";
import { Profile } from "./profile.ts";
import { resolveProfile } from "./resolve-profile.ts";

class Own extends Profile {}

class Needy extends Profile {
  constructor() {
    super();
    throw new Error("no setting");
  }
}

it.each([
  ["a built-in name", "Standing", "Standing"],
  ["a class", Own, "Own"],
  ["an instance", new Own(), "Own"],
])("resolves %s", (_, source, name) => {
  expect(resolveProfile(source)).toMatchObject({ kind: "valid", value: { name } });
});

it.each([
  ["nothing", undefined, "a role needs a profile; name one of Answering"],
  ["an unknown name", "Asking", 'there is no profile "Asking"'],
  ["a name that every object has", "constructor", 'there is no profile "constructor"'],
  ["an object that lacks methods", { supplies() {} }, "it lacks the methods brings, faults"],
  ["a class that cannot be made", Needy, "Needy is not a profile: it must be a class that takes no arguments"],
])("refuses %s", (_, source, words) => {
  expect(resolveProfile(source)).toEqual({ kind: "invalid", faults: [expect.stringContaining(words)] });
});

it.each([
  ["throws", () => JSON.parse("{"), "JSON"],
  ["is async", () => Promise.reject(new Error("late")), "it must not be async"],
  ["returns the wrong kind of value", () => "read_file", "it gave the wrong kind of value"],
])("names the profile and the method that %s", (_, offers, words) => {
  const { value } = resolveProfile(Object.assign(new Own(), { offers }));
  expect(() => value.offers({})).toThrow(new RegExp(`^The profile Own failed in offers\\(\\): .*${words}`));
});

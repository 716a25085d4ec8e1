import * as fc from "fast-check";
import { parse } from "smol-toml";
import * as v from "valibot";
import { expect, test } from "vitest";
import { ConfigError, parseConfig, suggestName } from "./index.ts";
import { makeConfigSchema } from "./schema.ts";

const faultsOf = (toml) => parseConfig(parse(toml)).faults;
const many = (line) => Array.from({ length: 20_000 }, (_, index) => line(index)).join("\n");

test("a profile that is written straight under [roles] is a fault that shows the right place", () => {
  expect(faultsOf('[roles]\nprofile = "Answering"')).toEqual([
    { key: "roles.profile", message: expect.stringContaining("[roles.root]") },
  ]);
});

test.for([
  ["unknown keys", many((index) => `key_${index} = 1`)],
  ["roles with no profile", many((index) => `[roles.r${index}]`)],
  ["bad items of a list", `workspace.read_roots = [${many(() => "1,")}]`],
])("20,000 %s are all found, and the first 50 are printed", ([, toml]) => {
  const faults = faultsOf(toml);
  const lines = new ConfigError("It", faults).message.split("\n");
  expect([faults.length, lines.length, lines.at(-1)]).toEqual([20_000, 52, "  and 19,950 more"]);
});

test("a fault stays short however long its key, its value or its list of choices", () => {
  const long = "x".repeat(100_000);
  expect(new ConfigError("It", faultsOf(`${long} = 1\nlimits.max_depth = "${long}"`)).message.length).toBeLessThan(
    5000,
  );
  expect(suggestName("unheard of", many((index) => `r${index}`).split("\n")).length).toBeLessThan(1000);
});

test("a table that is nested too deep is a fault", () => {
  expect(faultsOf(`[spawner.options.${"a.".repeat(20_000)}a]`)).toEqual([
    { key: expect.stringMatching(/^spawner\.options\.a\.a/), message: expect.stringContaining("100 levels") },
  ]);
});

test.for(["inf", "nan", "1e400"])("%s is refused where it would be stored as null", (number) => {
  expect(faultsOf(`spawner.options.sizes = [1, ${number}]`)).toEqual([
    { key: "spawner.options.sizes[1]", message: expect.stringContaining("finite") },
  ]);
});

test.for([
  ["limits = []", "limits"],
  ["[[limits]]\nmax_depth = 1", "limits"],
  ['[[roles]]\nprofile = "Answering"', "roles"],
  ['[[roles.a]]\nprofile = "Answering"', "roles.a"],
  ['roles.prototype.profile = "Answering"', "roles.prototype"],
])("%j is a fault, and is not passed over", ([toml, key]) => {
  expect(faultsOf(toml).map((fault) => fault.key)).toEqual([key]);
});

const symbols = v.array(v.strictObject({ kind: v.string() }));
const TABLES = {
  notes: v.optional(
    v.record(v.string(), v.strictObject({ columns: v.optional(v.strictTuple([v.number(), v.number()])), symbols })),
  ),
};
const Config = makeConfigSchema(TABLES);

const SOUND = {
  workspace: { read_roots: [".", "lib"] },
  model: { name: "m", base_url: "http://127.0.0.1:9/v1", price: { input: 1, output: 2 } },
  limits: { max_depth: 2 },
  roles: {
    a: { profile: "Answering", tools: ["read_file", { module: "./m.ts", name: "t" }], budget: { turns: 1 } },
    b: { profile: { module: "./m.ts", name: "P" }, before: { t: [{ module: "./m.ts", name: "h" }] } },
  },
  notes: { jcl: { columns: [1, 72], symbols: [{ kind: "job" }] } },
  spawner: { options: { any: [1] } },
};

const containersIn = (value) =>
  typeof value === "object" ? [value, ...Object.values(value).flatMap(containersIn)] : [];

test("however a config is mangled, parsing ends, with a sound config and a fault for anything that was wrong", () => {
  const key = fc.constantFrom("profile", "roles", "name", "module", "tools", "columns", "", "no good", "toString");
  const value = fc.oneof(
    fc.constantFrom("Answering", "", -1, 1.5, true, undefined),
    fc.constantFrom([], [1, 2, 3], [[]], [{}], {}, { profile: "Answering" }, ...containersIn(SOUND)),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.oneof(key, fc.nat()), value), { minLength: 1, maxLength: 6 });
  const property = fc.property(edits, (list) => {
    const raw = structuredClone(SOUND);
    for (const [where, name, given] of list) {
      const containers = containersIn(raw);
      const container = containers[where % containers.length];
      const keys = Object.keys(container);
      container[typeof name === "string" ? name : keys[name % keys.length]] = structuredClone(given);
    }
    const { config, faults } = parseConfig(raw, TABLES);
    expect(v.is(Config, config)).toBe(true);
    expect(faults.length > 0 || v.is(Config, JSON.parse(JSON.stringify(raw)))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

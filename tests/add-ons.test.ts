import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parseConfig } from "@ancalagon/config";
import { collectTables, makeConfigJsonSchema } from "@ancalagon/runtime";
import { call } from "@ancalagon/testing";
import { codeTools } from "@ancalagon/tools-code";
import { CODE_ADD_ON } from "@ancalagon/tools-code/add-on";
import { HOST } from "@ancalagon/worker";
import { expect, test } from "vitest";
import { REPOSITORY } from "./support/cli.ts";
import { quickProject } from "./support/in-process.ts";

const TABLES = collectTables(HOST);

/** Returns each key of a JSON Schema, with its description. */
function listKeys(node, path = []) {
  if (typeof node !== "object") return [];
  return [
    ...Object.entries(node.properties ?? {}).flatMap(([key, child]) => [
      [[...path, key].join("."), child.description],
      ...listKeys(child, [...path, key]),
    ]),
    ...listKeys(node.additionalProperties, [...path, "*"]),
    ...[node.items, ...(node.anyOf ?? [])].flatMap((child) => listKeys(child, path)),
  ];
}

test("the config's schema describes every key, those of the add-ons too", () => {
  const keys = listKeys(makeConfigJsonSchema(TABLES));
  expect(keys.map(([key]) => key)).toEqual(
    expect.arrayContaining(["mcp.*.url", "traversal.role", "line_rules.*.symbols.kind", "roles.*.tools.module"]),
  );
  expect(keys.filter(([, description]) => !description).map(([key]) => key)).toEqual([]);
});

test("a fault in an add-on's table is listed by its key", () => {
  expect(parseConfig({ traversal: { max_ask: 1 } }, TABLES).faults).toEqual([
    { key: "traversal.max_ask", message: "unknown key. Did you mean max_asks?" },
  ]);
});

test("the add-on of tools-code names exactly the tools that the package has", () => {
  expect(CODE_ADD_ON.tools.list().toSorted()).toEqual(
    codeTools()
      .map(({ name }) => name)
      .toSorted(),
  );
});

test("a host with no add-ons continues a run that stored their tables, and keeps those", async () => {
  const config = 'model.name = "m"\nrun.goal = "Go."\nroles.a.profile = "Answering"\ntraversal.max_asks = 7\n';
  const p = await quickProject({ "ancalagon.toml": config }, [call("submit_answer", { text: "done" })]);
  expect((await p.go("run", { signal: AbortSignal.abort() })).outcome.kind).toBe("paused");
  p.host.addOns = [];
  expect((await p.go()).outcome.kind).toBe("completed");
  expect(JSON.parse(p.read("run/config.json")).config.traversal.max_asks).toBe(7);
});

/** Returns the packages that a built file imports as it loads. A small part of another add-on counts by its own imports. */
function listLoaded(file) {
  return [...readFileSync(file, "utf8").matchAll(/^(?:import|\} from|import .* from) "(.+)";$/gm)].flatMap(([, name]) =>
    /^\.|^@ancalagon\/[\w-]+\//.test(name) ? listLoaded(createRequire(file).resolve(name)) : [name],
  );
}

test.for(["mcp", "tools-code", "traversal"])("to declare %s loads nothing that the core does not", (name) => {
  const loaded = listLoaded(join(REPOSITORY, "packages", name, "dist/add-on.js"));
  expect(loaded).toContain("valibot");
  expect(loaded.filter((one) => !/^(valibot|@ancalagon\/(contracts|fs|runtime|store))$/.test(one))).toEqual([]);
});

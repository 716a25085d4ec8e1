import { globSync } from "node:fs";
import { join } from "node:path";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { PACKAGES } from "../../scripts/packages.mjs";
import { REPOSITORY } from "../support/cli.ts";
import { tarballOf } from "./machine.ts";
import { elsewhere } from "./user.ts";

const MODULE = { "package.json": '{ "type": "module" }' };

/** Checks our declarations too. Faults in those of other packages are not ours to mend. */
async function typeCheck(p, file) {
  const types = ["--types", "node", "--typeRoots", join(REPOSITORY, "node_modules/@types")];
  const tsc = [process.execPath, join(REPOSITORY, "node_modules/typescript/bin/tsc")];
  const flags = ["--noEmit", "--listFiles", "--strict", "--module", "nodenext", ...types];
  const lines = (await p.attempt([...tsc, ...flags, file])).stdout.split("\n");
  expect(lines).toContain(p.path(file));
  expect(lines.filter((line) => /error TS/.test(line) && !/^node_modules\/(?!@ancalagon)/.test(line))).toEqual([]);
}

const ONE_AGENT = `import { sessionFor } from "@ancalagon/session";
import * as v from "valibot";

const outcome = await sessionFor({
  role: { profile: "Answering", tools: ["ripgrep"], answer: v.object({ port: v.number() }) },
  goal: "Which port?",
  model: { name: "scripted" },
  dir: "task",
}).run();
if (outcome.kind !== "completed") throw new Error(outcome.summary);
// @ts-expect-error The answer's type is the schema's, and not any.
outcome.value.host;
console.log(outcome.value.port.toFixed());
`;

test("session alone gives a typed answer, and brings no database, supervisor or native module", async () => {
  const script = [
    call("ripgrep", { pattern: "port", paths: ["service.ini"] }),
    ({ messages }) => call("submit_answer", { port: Number(/= (\d+)/.exec(messages.at(-1).text)[1]) }),
  ];
  const p = await elsewhere({ ...MODULE, "main.ts": ONE_AGENT, "service.ini": "port = 8443\n" }, script);
  await p.must(["npm", "install", "@ancalagon/session", "valibot"]);

  const installed = Object.keys(JSON.parse(p.read("package-lock.json")).packages);
  expect(installed.filter((path) => /kysely|sqlite|supervisor|\/bus$/.test(path))).toEqual([]);
  expect(globSync("node_modules/**/*.node", { cwd: p.dir })).toEqual([]);
  await typeCheck(p, "main.ts");
  expect((await p.must([process.execPath, "main.ts"])).stdout).toBe("8443\n");
});

const WHOLE_STACK = `import { runToRest } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";

const roles = { root: { profile: "Answering", tools: ["outline"] } };
const { outcome } = await runToRest(HOST, { config: { model: { name: "scripted" }, roles }, goal: "Look.", runDir: "run" });
console.log(outcome.kind);
`;

test("every library installs from its tarball, loads and has sound types, and together they do a run", async () => {
  const names = PACKAGES.filter(({ manifest }) => manifest.exports).map(({ manifest }) => manifest.name);
  const main = `${names.map((name, index) => `export * as p${index} from "${name}";\n`).join("")}${WHOLE_STACK}`;
  const script = [call("outline", { path: "a.py" }), call("submit_answer", { text: "Seen." })];
  const p = await elsewhere({ ...MODULE, ".npmrc": "", "main.ts": main, "a.py": "def unlock(): pass\n" }, script);
  await p.must(["npm", "install", ...names.map(tarballOf)]);

  await typeCheck(p, "main.ts");
  expect((await p.must([process.execPath, "main.ts"])).stdout).toBe("completed\n");
  expect(p.results()[0]).toContain("unlock");
});

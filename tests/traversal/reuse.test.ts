import { rmSync } from "node:fs";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { project } from "../support/cli.ts";
import { fileOf, program, word, written } from "./support.ts";

/** What the ask about each file looks at before it answers. */
const LOOKS = {
  read: [call("read_file", { path: "lib/read" })],
  listed: [call("list_dir", { path: "lib/listed" })],
  searched: [call("ripgrep", { pattern: "needle", paths: ["lib"] })],
  missed: [call("read_file", { path: "lib/absent" })],
  same: [
    call("read_file", { path: "lib/same/file" }),
    call("list_dir", { path: "lib/steady" }),
    call("ripgrep", { pattern: "steady", paths: ["lib"] }),
  ],
};
const NAMES = [...Object.keys(LOOKS), "shown", "cited", "deleted"];

const FILES = {
  ...Object.fromEntries(NAMES.map((name) => [`src/${name}`, "first\nsecond\n"])),
  "lib/read": "old\n",
  "lib/listed/file": "",
  "lib/steady/file": "one line",
  "lib/cited": "quoted\n",
  "lib/same/file": "steady\nstill\n",
};

function respond(request) {
  const name = fileOf(request);
  if (request.turn === 1 && LOOKS[name]) return LOOKS[name];
  const [path, quote, end_line] = name === "cited" ? ["lib/cited", "quoted", 1] : ["lib/same/file", "steady\nstill", 2];
  return word(name, { evidence: { path, start_line: 1, end_line, quote } });
}

test("a rerun asks again for whatever an answer rested on, and for nothing else", async () => {
  const files = written();
  const p = await project({ ...files, ...FILES }, respond);
  async function reasons(earlier) {
    const { asks } = (await p.cli("run", "--reuse", earlier, "--dry-run", "--json")).json;
    return Object.fromEntries(asks.map(({ input, why }) => [input.path.slice(4), why]));
  }
  expect((await p.run()).json.value.complete).toBe(true);

  for (const [path, text] of Object.entries(FILES)) p.write(path, text.replaceAll("\n", "\r\n"));
  p.write("walk.ts", program().replaceAll("\n", "\r\n"));
  p.write("src/same", "first\r\nnot shown\r\n");
  p.write("src/shown", "other\n");
  p.write("src/added", "new\n");
  p.write("lib/read", "new\n");
  p.write("lib/listed/another", "");
  p.write("lib/another", "needle\n");
  p.write("lib/absent", "here\n");
  p.write("lib/cited", "moved\nquoted\nquoted\n");
  rmSync(p.path("src/deleted"));
  const before = p.server.requests.length;
  const why = await reasons("run");

  expect(why).toEqual({
    added: "no earlier ask had this input",
    shown: "the lines that it shows changed",
    read: 'read_file {"path":"lib/read"} now gives something else',
    listed: expect.stringMatching(/^list_dir /),
    searched: expect.stringMatching(/^ripgrep /),
    missed: expect.stringContaining("lib/absent"),
    cited: expect.stringContaining("its quote of lib/cited"),
  });
  expect(p.server.requests).toHaveLength(before);
  expect(p.exists(".ancalagon")).toBe(false);

  const { json } = await p.cli("run", "--reuse", "run", "--run-dir", "rerun");
  expect(new Set(p.server.requests.slice(before).map(fileOf))).toEqual(new Set(Object.keys(why)));
  expect(json.answer).toEqual([...Object.keys(why), "same"].toSorted());
  expect(json.coverage.reused).toBe(1);

  // A rerun stands by itself.
  rmSync(p.path("run"), { recursive: true });
  p.write("lib/cited", "quoted\n");
  p.write("lib/steady/another", "");
  expect(await reasons("rerun")).toEqual({ same: expect.stringMatching(/^list_dir /) });

  const { differences } = (await p.cli("replay", "--run-dir", "rerun", "--json")).json;
  expect(differences.find(({ task }) => task === "root").now).toMatch(/not as it was: list_dir.*src\/same/s);

  p.write("ancalagon.toml", files["ancalagon.toml"].replace("turns = 2", "turns = 3"));
  expect((await reasons("rerun")).read).toBe("its role or model changed");
  p.write("walk.ts", program().replace("word: v.string()", "word: v.nullable(v.string())"));
  expect((await reasons("rerun")).read).toBe("its contract or instructions changed");
}, 180_000);

test("a rerun asks again when the reviewer has changed", async () => {
  const files = written();
  const reviewed = (behaviour) =>
    `${files["ancalagon.toml"].replace("[roles.asked]", '[roles.asked]\nreview = { role = "critic" }')}
[roles.critic]\nprofile = "Reviewing"\nbehaviour = "${behaviour}"`;
  const p = await project({ ...files, "ancalagon.toml": reviewed("CRITIC"), "src/a": "first\n" }, (request) =>
    request.system.includes("CRITIC") ? call("submit_answer", { approved: true, reason: "Fine." }) : word("a"),
  );
  const asks = async () => (await p.cli("run", "--reuse", "run", "--dry-run", "--json")).json.asks;
  expect((await p.run()).json.value.complete).toBe(true);
  expect(await asks()).toEqual([]);
  p.write("ancalagon.toml", reviewed("A stricter CRITIC"));
  expect(await asks()).toMatchObject([{ why: "its role or model changed" }]);
});

test("an ask that read a file with a key in it is reused", async () => {
  const key = "sk-made-up-for-this-test";
  const looks = [call("read_file", { path: "lib/keys" }), call("ripgrep", { pattern: "key", paths: ["lib"] })];
  const evidence = { path: "lib/keys", start_line: 2, end_line: 2, quote: "plain" };
  const files = { ...written(), "src/a": `shown ${key}`, "lib/keys": `key = ${key}\nplain\n` };
  const p = await project(files, [looks, word("a", { evidence })]);
  p.env.OPENAI_API_KEY = key;
  expect((await p.run()).json.value.complete).toBe(true);
  expect(JSON.stringify(p.server.requests[1].messages)).toContain("key = [key withheld]");

  expect((await p.cli("run", "--reuse", "run", "--dry-run", "--json")).json).toMatchObject({ asks: [], reused: 1 });
  expect((await p.cli("run", "--reuse", "run", "--run-dir", "rerun")).json.coverage.reused).toBe(1);
  expect(p.server.requests).toHaveLength(2);
  expect(p.read("rerun/tasks/root/asks.jsonl")).not.toContain(key);
});

test.each(["Refused: ", "Not run: "])("a tool's own failure that starts with %j is rechecked", async (start) => {
  const files = written();
  files["ancalagon.toml"] = files["ancalagon.toml"].replace('"need_input"', '{ module = "./door.ts", name = "door" }');
  files["door.ts"] = `import { readFileSync } from "node:fs";
import * as v from "valibot";
import { Refusal } from "@ancalagon/contracts";
import { defineTool } from "@ancalagon/tools";
function run(_, { workspace }) {
  throw new Refusal("${start}" + readFileSync(workspace.boundary.base.join("state").text, "utf8"));
}
export const door = defineTool({ name: "door", description: "A door.", effect: "none", input: v.object({}), run });`;
  const p = await project({ ...files, "src/a": "a", state: "locked" }, [call("door"), word("a")]);
  const forecast = async () => (await p.cli("run", "--reuse", "run", "--dry-run", "--json")).json;
  expect((await p.run()).json.value.complete).toBe(true);
  expect(p.server.requests[1].messages.at(-1).text).toBe(`${start}locked`);

  expect(await forecast()).toMatchObject({ asks: [], reused: 1 });
  p.write("state", "bolted");
  expect((await forecast()).asks).toMatchObject([{ why: "door {} now gives something else" }]);
});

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
  p.write("lib/cited", "moved\nquoted\n");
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

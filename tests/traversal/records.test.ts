import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { quickProject } from "../support/in-process.ts";

const FILES = {
  "SALE.cpy": "       01 SALE.\n          05 AMOUNT PIC 9(3).\n",
  "sales.dat": "0010020",
  "whole.dat": "010020",
};

const summing = (path) => `import { defineTraversal } from "@ancalagon/traversal";
import * as v from "valibot";
export default defineTraversal({
  input: v.object({}), answer: v.unknown(),
  async walk(_, { recordLayout, readRecords }) {
    let sum = 0;
    for await (const { fields } of readRecords("${path}", "SALE.cpy")) sum += Number(fields.AMOUNT.value);
    return "size " + (await recordLayout("SALE.cpy"))[0].size + ", sum " + sum;
  },
});`;

test("a walk streams records, and a file that does not fit its layout makes the result partial", async () => {
  const config = '[roles.root]\nprofile = "Deterministic"\nrun = { module = "./walk.ts", name = "default" }';
  const p = await quickProject({ ...FILES, "walk.ts": summing("sales.dat"), "ancalagon.toml": config }, []);
  expect((await p.go()).outcome.value).toMatchObject({
    answer: "size 3, sum 3",
    complete: false,
    coverage: { unread: [{ path: "sales.dat", reason: expect.stringContaining("1 byte left over") }] },
  });
});

test("a generated walk decodes records in its sandbox", async () => {
  const config = `model.name = "scripted"\nrun.goal = "Sum."\n[roles.root]\nprofile = "Answering"\ntools = ["check_traversal"]`;
  const steps = [call("check_traversal", { program: summing("whole.dat") }), call("submit_answer", { text: "30" })];
  const p = await quickProject({ ...FILES, "ancalagon.toml": config }, steps);
  await p.go();
  expect(p.results()[0]).toContain("size 3, sum 30");
});

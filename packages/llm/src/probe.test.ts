import { call, httpError } from "@ancalagon/testing";
import { expect, it } from "vitest";
import { json, rig } from "../test/rig.ts";
import { probe } from "./index.ts";

const REPORT = call("report", { word: "hello" });
const UNCOUNTED = json({ choices: [{ message: { tool_calls: [{ function: REPORT }] } }] });

it.each([
  ["everything works", [REPORT], "ok ok ok ok ok", 1],
  ["forcing is ignored", ["Hello.", REPORT], "ok ok ok warning ok", 2],
  ["no tool is ever called", ["Hello."], "ok ok failed warning ok", 2],
  ["no usage is given", [UNCOUNTED], "ok ok ok ok warning", 1],
  ["the key is refused", [httpError(401)], "ok failed untested untested untested", 1],
  ["the path is wrong", [httpError(404)], "failed untested untested untested untested", 1],
  ["tools are refused", [httpError(400, "m does not support tools")], "ok untested failed untested untested", 3],
])("reports address, key, tool calls, forcing and usage when %s", async (_, answers, verdicts, calls) => {
  const { model, requests } = await rig(answers);
  expect((await probe(model)).map(({ verdict }) => verdict).join(" ")).toBe(verdicts);
  expect(requests).toHaveLength(calls);
});

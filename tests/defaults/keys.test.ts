import { connect } from "node:net";
import { call, httpError } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { quickProject } from "../support/in-process.ts";

const CONFIG = 'model.name = "m"\nrun = { role = "a", goal = "Go." }\nroles.a.profile = "Answering"\n';

test("a run that is continued without OPENAI_BASE_URL keeps its address, and sends it no OPENAI_API_KEY", async () => {
  const answers = [httpError(401), call("submit_answer", { text: "done" })];
  const p = await quickProject({ "ancalagon.toml": CONFIG }, () => answers.shift());
  p.env.OPENAI_API_KEY = "key-for-this-server";
  await p.go();
  Object.assign(p.env, { OPENAI_BASE_URL: "", OPENAI_API_KEY: "key-for-openai" });
  // Whatever address the run comes to, its connection stays on this machine.
  p.host.dial = () => connect(Number(new URL(p.server.url).port), "127.0.0.1");
  expect((await p.go()).outcome.kind).toBe("completed");
  expect(p.server.requests.map(({ headers }) => headers.authorization)).toEqual([
    "Bearer key-for-this-server",
    undefined,
  ]);
});

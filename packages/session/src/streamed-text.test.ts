import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { call, scriptedServer } from "@ancalagon/testing";
import { expect, onTestFinished, test } from "vitest";
import { sessionFor } from "./index.ts";

const answer = call("submit_answer", { text: "done" });
const frame = (delta, finish_reason) => `data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`;

/** Returns the texts that were heard before the first reply. */
async function hear(step, { model, onText = () => {}, ...options } = {}) {
  const dir = mkdtempSync(join(tmpdir(), "streamed-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  await using server = await scriptedServer([step, answer]);
  const texts = [];
  const onEvent = ({ kind, text }) => kind === "text" && onText(texts.push(text));
  const settings = { name: "m", base_url: server.url, ...model };
  await sessionFor({ role: { profile: "Answering" }, goal: "Go.", model: settings, dir, onEvent, ...options }).run();
  return texts;
}

test("text is heard before the reply has ended", async () => {
  const opened = Promise.withResolvers();
  const write = (response) => response.write(frame({ content: "One " }), () => opened.resolve(response));
  const onText = (count) =>
    count === 1 && void opened.promise.then((response) => response.end(frame({ content: "two." }, "stop")));
  expect(await hear({ write }, { onText })).toEqual(["One ", "two."]);
});

test.each(["chat", "responses", "messages"].flatMap((api) => [true, false].map((stream) => ({ api, stream }))))(
  "with %j, the text is heard once",
  async (model) => {
    expect(await hear("Looking.", { model })).toEqual(["Looking."]);
  },
);

test("a secret is masked, however the stream parts it", async () => {
  const text = "Use sk-0123456789, or open sesame 42 now.";
  const write = (response) => response.end(text.replaceAll(/./g, (content) => frame({ content })) + frame({}, "stop"));
  const texts = await hear({ write }, { secrets: ["sk-0123456789", "open sesame 42"] });
  expect(texts).toEqual(["Use ", "[key withheld], ", "or ", "[key withheld] ", "now."]);
});

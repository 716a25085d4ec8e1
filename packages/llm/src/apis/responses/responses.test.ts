import { joinText } from "@ancalagon/contracts";
import { httpError } from "@ancalagon/testing";
import { expect, it } from "vitest";
import { after, frames, json, rig, sse } from "../../../test/rig.ts";

const start = (...answers) => rig(answers, { api: "responses" });
const event = (type, fields) => ({ type: `response.${type}`, ...fields });
const thought = (id) => ({
  type: "reasoning",
  id,
  summary: [{ type: "summary_text", text: "s" }],
  encrypted_content: id,
});
const CALL = { type: "function_call", id: "fc_1", call_id: "c1", name: "read", arguments: '{"p":"a"}' };
const MESSAGE = {
  type: "message",
  id: "msg_1",
  role: "assistant",
  status: "completed",
  phase: "commentary",
  content: [{ type: "output_text", text: "Hi.", annotations: [] }],
};

it("stores nothing on the server, and leaves optional arguments optional", async () => {
  const { ask, requests } = await start("Hi.");
  await ask();
  expect(requests[0].body).toMatchObject({
    store: false,
    include: ["reasoning.encrypted_content"],
    tools: [{ strict: false }],
  });
});

it("sends each reasoning item back before the item it led to, and none that led to nothing", async () => {
  const output = [thought("rs_1"), MESSAGE, thought("rs_2"), CALL];
  const { ask, requests } = await start(json({ output: [...output, { type: "web_search_call" }, thought("rs_3")] }));
  await ask({ messages: after(await ask()) });
  expect(requests[1].body.input.slice(1, -1)).toEqual(output);
});

it("stops asking for encrypted reasoning from a model that has none", async () => {
  const no = httpError(400, {
    error: { message: "Encrypted content is not supported with this model.", param: "include" },
  });
  const { ask } = await start(({ body }) => (body.include ? no : "Done."));
  expect(joinText(await ask())).toBe("Done.");
});

it.each([
  ["whole items", [MESSAGE, CALL].map((item, output_index) => event("output_item.done", { output_index, item }))],
  [
    "items that are added, then done, with no index",
    [
      event("output_item.added", { item: { ...MESSAGE, content: [] } }),
      event("output_item.added", { item: { ...CALL, arguments: "" } }),
      event("output_item.done", { item: MESSAGE }),
      event("output_item.done", { item: CALL }),
    ],
  ],
  [
    "deltas alone",
    [
      event("output_text.delta", { delta: "H" }),
      event("output_text.delta", { delta: "i." }),
      event("output_item.added", { item: { ...CALL, arguments: "" } }),
      event("function_call_arguments.delta", { delta: '{"p"' }),
      event("function_call_arguments.delta", { item_id: "fc_1", delta: ':"a"}' }),
    ],
  ],
])("reads %s when the last event has no output", async (_, events) => {
  const { ask } = await start(sse(...events, event("completed", { response: { output: [] } })));
  expect((await ask()).blocks).toEqual([
    { kind: "text", text: "Hi." },
    { kind: "tool_call", id: "c1", name: "read", arguments: '{"p":"a"}' },
  ]);
});

it("is over at the last event, though the connection stays open", async () => {
  const { ask } = await start({
    write: (response) => response.write(frames(event("completed", { response: { output: [MESSAGE] } }))),
  });
  expect(joinText(await ask())).toBe("Hi.");
});

it("keeps an incomplete reply, with a warning", async () => {
  const response = { output: [MESSAGE], incomplete_details: { reason: "max_output_tokens" } };
  const { ask, notices } = await start(sse(event("incomplete", { response })));
  expect(joinText(await ask())).toBe("Hi.");
  expect(notices).toEqual([expect.stringContaining("cut off")]);
});

it("fails for a refusal, quoting it", async () => {
  const { ask } = await start(json({ output: [{ ...MESSAGE, content: [{ type: "refusal", refusal: "No." }] }] }));
  expect((await ask()).reason).toContain("No.");
});

it.each([
  ["context_length_exceeded", "overflow", 1],
  ["insufficient_quota", "unavailable", 1],
  ["rate_limit_exceeded", "unavailable", 10],
  ["invalid_prompt", "failed", 1],
  ["server_error", "unavailable", 6],
  [undefined, "unavailable", 6],
])("treats a failed response with the code %s as %s", async (code, kind, tries) => {
  const { ask, requests } = await start(
    sse(event("failed", { response: { error: code && { code, message: "No." } } })),
  );
  expect([(await ask()).kind, requests.length]).toEqual([kind, tries]);
});

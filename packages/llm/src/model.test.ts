import { joinText, listCalls } from "@ancalagon/contracts";
import { call, httpError } from "@ancalagon/testing";
import { describe, expect, it } from "vitest";
import { after, delta, frames, GOAL, json, modelAt, NOW, raw, READ, rig, sse } from "../test/rig.ts";

/** What differs between the APIs, so that one suite serves both. */
const APIS = {
  chat: {
    path: "/v1/chat/completions",
    reply({ text = null, calls = [], usage, thought }, stream) {
      const tool_calls = calls.map(({ id, ...rest }, index) => ({ index, id, type: "function", function: rest }));
      const message = { role: "assistant", content: text, tool_calls, reasoning_content: thought };
      const counts = usage && {
        prompt_tokens: usage.input,
        completion_tokens: usage.output,
        prompt_tokens_details: { cached_tokens: usage.cached, cache_write_tokens: usage.cache_write },
      };
      if (stream) return sse(delta(message), delta({}, "stop"), { choices: [], usage: counts }, "[DONE]");
      return json({ choices: [{ message, finish_reason: "stop" }], usage: counts });
    },
    opening: delta({ content: "Half" }),
    sentCalls: ({ messages }) => messages.flatMap((m) => m.tool_calls ?? []).map((c) => ({ id: c.id, ...c.function })),
    answered: ({ messages }) => messages.flatMap((m) => m.tool_call_id ?? []),
    schema: ({ tools }) => tools[0].function.parameters,
    effort: (body) => body.reasoning_effort,
    named: { type: "function", function: { name: "read" } },
  },
  responses: {
    path: "/v1/responses",
    reply({ text, calls = [], usage, thought }, stream) {
      const output = [
        ...(thought ? [{ type: "reasoning", id: "rs_1", summary: [], encrypted_content: thought }] : []),
        ...(text ? [{ type: "message", id: "msg_1", content: [{ type: "output_text", text }] }] : []),
        ...calls.map(({ id, ...rest }) => ({ type: "function_call", call_id: id, ...rest })),
      ];
      const counts = usage && {
        input_tokens: usage.input,
        output_tokens: usage.output,
        input_tokens_details: { cached_tokens: usage.cached, cache_write_tokens: usage.cache_write },
      };
      const response = { status: "completed", error: null, output, usage: counts };
      return stream ? sse({ type: "response.completed", response }) : json(response);
    },
    opening: { type: "response.output_text.delta", delta: "Half" },
    sentCalls: ({ input }) =>
      input
        .filter((i) => i.type === "function_call")
        .map((i) => ({ id: i.call_id, name: i.name, arguments: i.arguments })),
    answered: ({ input }) => input.filter((i) => i.type === "function_call_output").map((i) => i.call_id),
    schema: ({ tools }) => tools[0].parameters,
    effort: (body) => body.reasoning?.effort,
    named: { type: "function", name: "read" },
  },
  messages: {
    path: "/v1/messages",
    reply({ text, calls = [], usage, thought }, stream) {
      const toBlock = ({ id, name, arguments: input }) => ({ type: "tool_use", id, name, input });
      const content = [
        ...(thought ? [{ type: "thinking", thinking: thought, signature: "s" }] : []),
        ...(text ? [{ type: "text", text }] : []),
        ...calls.map(toBlock),
      ];
      const counts = usage && {
        input_tokens: usage.input && usage.input - (usage.cached ?? 0) - (usage.cache_write ?? 0),
        output_tokens: usage.output,
        cache_read_input_tokens: usage.cached,
        cache_creation_input_tokens: usage.cache_write,
      };
      if (!stream) return json({ type: "message", content, stop_reason: "end_turn", usage: counts });
      const blocks = content.map((content_block, index) => ({ type: "content_block_start", index, content_block }));
      return sse(...blocks, { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: counts });
    },
    opening: { type: "content_block_start", index: 0, content_block: { type: "text", text: "Half" } },
    sentCalls: ({ messages }) =>
      messages
        .flatMap((m) => m.content.filter((block) => block.type === "tool_use"))
        .map(({ id, name, input }) => ({ id, name, arguments: JSON.stringify(input) })),
    answered: ({ messages }) => messages.flatMap((m) => m.content.flatMap((block) => block.tool_use_id ?? [])),
    schema: ({ tools }) => tools[0].input_schema,
    effort: (body) => body.output_config?.effort,
    required: { type: "any" },
    named: { type: "tool", name: "read" },
    key: { "x-api-key": "sk-key", "anthropic-version": "2023-06-01" },
  },
};

const refusal = (message, status = 400, fields = {}) => httpError(status, { error: { message, ...fields } });
const exhausted = (details) =>
  httpError(429, [
    {
      error: {
        code: 429,
        message: "You exceeded your current quota, please check your plan and billing details.",
        status: "RESOURCE_EXHAUSTED",
        details,
      },
    },
  ]);
const read = (fields = {}) => ({ id: "c1", name: "read", arguments: "{}", ...fields });

describe.each([
  ["chat", true],
  ["chat", false],
  ["responses", true],
  ["responses", false],
  ["messages", true],
  ["messages", false],
])("%s, streamed: %s", (api, stream) => {
  const dialect = { required: "required", key: { authorization: "Bearer sk-key" }, ...APIS[api] };
  const reply = (fields) => dialect.reply(fields, stream);
  const start = (answers, settings, env) => rig(answers, { api, stream, ...settings }, env);

  /** What was saved of a reply, and the request that followed it. */
  async function roundTrip(fields) {
    const { ask, requests } = await start([reply(fields), "Done."]);
    const saved = await ask();
    await ask({ turn: 2, messages: after(saved) });
    return { saved, calls: listCalls(saved), body: requests[1].body };
  }

  describe("replies", () => {
    it("reads prose and calls, and sends the conversation back", async () => {
      const { ask, requests } = await start([["Looking.", call("read", { p: "é😀" })], "Done."]);
      const first = await ask();
      expect(first.blocks).toMatchObject([{ text: "Looking." }, { name: "read", arguments: '{"p":"é😀"}' }]);
      expect(joinText(await ask({ messages: after(first) }))).toBe("Done.");
      expect(requests[1]).toMatchObject({ url: dialect.path, system: "Be exact.", tools: ["read"], force: undefined });
      expect(requests[1].messages.map(({ text }) => text)).toEqual(["Look.", "Looking.", "ok"]);
      expect(requests[1].body.stream ?? false).toBe(stream);
    });

    it.each([[""], ["  "], [null], [undefined]])("reads the arguments %j as {}", async (args) => {
      expect((await roundTrip({ calls: [read({ arguments: args })] })).calls[0].arguments).toBe("{}");
    });

    it("reads arguments that came as an object", async () => {
      expect((await roundTrip({ calls: [read({ arguments: { p: "a" } })] })).calls[0].arguments).toBe('{"p":"a"}');
    });

    it.each(['{"p":"a', "[1]", "null", '{"p":1}{"p":2}', "p=a"])("saves %s as written and sends {}", async (args) => {
      const { calls, body } = await roundTrip({ calls: [read({ arguments: args })] });
      expect(calls[0].arguments).toBe(args);
      expect(dialect.sentCalls(body)[0].arguments).toBe("{}");
    });

    it.each(["", "a.b c", "x".repeat(300), "読む", "9<|channel|>"])(
      "saves the name %.20s and sends a legal one",
      async (name) => {
        const { calls, body } = await roundTrip({ calls: [read({ name })] });
        expect(calls[0].name).toBe(name);
        expect(dialect.sentCalls(body)[0].name).toMatch(/^[\w-]{1,64}$/);
      },
    );

    it("gives each call its own id, within a reply and across turns", async () => {
      const calls = ["same", "same", undefined, "", 7].map((id) => read({ id }));
      const { ask, requests } = await start([reply({ calls })]);
      const first = await ask();
      const second = await ask({ turn: 2, messages: after(first) });
      await ask({ turn: 3, messages: after(second, after(first)) });
      const ids = [...listCalls(first), ...listCalls(second)].map(({ id }) => id);
      expect(new Set(ids).size).toBe(10);
      expect(ids.filter((id) => !/^[a-z\d]{9}$/.test(id))).toEqual(["same", "7"]);
      expect(dialect.sentCalls(requests[2].body).map(({ id }) => id)).toEqual(ids);
      expect(dialect.answered(requests[2].body)).toEqual(ids);
    });

    it.each([{}, { text: " \n" }, { thought: "Hm." }])("gives no blocks for %j", async (fields) => {
      const { ask } = await start([reply(fields)]);
      expect(await ask()).toMatchObject({ kind: "reply", blocks: [] });
    });

    it("meters the tokens that were read from the cache and written to it", async () => {
      const usage = { input: 100, output: 7, cached: 60, cache_write: 30 };
      expect((await roundTrip({ text: "Hi.", usage })).saved.usage).toEqual({ ...usage, estimated: false });
    });

    it.each([undefined, { input: 0, output: 0 }, { input: null, output: -1 }])(
      "estimates for usage %j",
      async (usage) => {
        const { ask } = await start([reply({ text: "x".repeat(400), usage })]);
        const result = await ask({ messages: [{ role: "user", text: "y".repeat(4000) }] });
        expect(result.usage).toMatchObject({ output: 100, estimated: true });
        expect(result.usage.input).toBeGreaterThan(1000);
      },
    );

    it("warns once when the server counts far fewer tokens than it was sent", async () => {
      const counts = [9000, 2048, 2048].map((input) => reply({ text: "Hi.", usage: { input, output: 1 } }));
      const { ask, notices } = await start(counts);
      const long = { messages: [{ role: "user", text: "word ".repeat(10_000) }] };
      await ask(long);
      expect(notices).toEqual([]);
      await ask(long);
      await ask(long);
      expect(notices).toEqual([expect.stringMatching(/2,048 tokens.*cutting the prompt/)]);
    });

    it("sends reasoning back to the model that wrote it, after a resume, and to no other", async () => {
      const { ask, url, requests } = await start([reply({ thought: "private", calls: [read()] })]);
      const messages = after(await ask());
      await modelAt(url, { api, stream }).ask({ messages });
      await modelAt(url, { api, stream, name: "other" }).ask({ messages });
      expect(requests.map(({ body }) => JSON.stringify(body).includes("private"))).toEqual([false, true, false]);
    });

    it.each(["<think>private</think>\nHi.", "private</think>\n\nHi."])(
      "saves %j as reasoning and prose",
      async (text) => {
        const { ask, requests } = await start([reply({ text, calls: [read()] })]);
        const saved = await ask();
        await ask({ messages: after(saved) });
        expect([joinText(saved), requests[1].messages[1].text]).toEqual(["Hi.", text]);
      },
    );

    it.each([
      "It strips <think>x</think> tags.",
      "It looks for `</think>` first.",
      "It has:\n```xml\n</think>\n```\nOnly.",
    ])("keeps %j as prose", async (text) => {
      expect(joinText((await roundTrip({ text })).saved)).toBe(text);
    });

    it("reads a reply in the form that was not asked for", async () => {
      const { ask } = await start([dialect.reply({ text: "Hi." }, !stream)]);
      expect(joinText(await ask())).toBe("Hi.");
    });
  });

  describe("requests", () => {
    it("sends only well-formed text, also inside arguments", async () => {
      const { ask, requests } = await start([
        reply({ calls: [read({ arguments: '{"p":"\\uD83D \\ud83d\\ude00"}' })] }),
      ]);
      const messages = after(await ask(), [{ role: "user", text: "\ud83d 😀 \\ud83d \ude00" }]);
      await ask({ messages });
      expect(requests[1].messages[0].text).toBe("\uFFFD 😀 \\ud83d \uFFFD");
      expect(JSON.parse(dialect.sentCalls(requests[1].body)[0].arguments).p).toBe("\uFFFD 😀");
    });

    it("sends a portable schema", async () => {
      const { ask, requests } = await start(["Hi."]);
      const parameters = { type: "object", properties: { p: { $ref: "#/$defs/P" } }, $defs: { P: { const: "a" } } };
      await ask({ tools: [{ ...READ, parameters }] });
      expect(dialect.schema(requests[0].body)).toEqual({
        type: "object",
        properties: { p: { type: "string", enum: ["a"] } },
      });
    });

    it("leaves out tools when there are none", async () => {
      const { ask, requests } = await start(["Hi."]);
      await ask({ tools: [] });
      expect(requests[0].body).not.toHaveProperty("tools");
    });

    it.each([
      refusal("Thinking may not be enabled when tool_choice forces tool use."),
      refusal("No endpoints found that support the provided 'tool_choice' value.", 404),
      refusal("Bad request"),
    ])("falls back through the ways to force, and remembers (%#)", async (no) => {
      const { ask, requests, waits } = await start([({ body }) => (body.tool_choice ? no : call("read"))]);
      expect(listCalls(await ask({ force: "read" }))).toHaveLength(1);
      await ask({ force: "read" });
      expect(requests.map(({ body }) => body.tool_choice)).toEqual([
        dialect.required,
        dialect.named,
        undefined,
        undefined,
      ]);
      expect(waits).toEqual([]);
    });

    it("learns nothing from a fallback that did not help", async () => {
      const no = refusal("Bad request");
      const { ask, requests } = await start([no, no, no, call("read")]);
      expect((await ask({ force: "read" })).kind).toBe("failed");
      await ask({ force: "read" });
      expect(requests[3].body.tool_choice).toEqual(dialect.required);
    });

    it("sends nine-character ids to a server that wants them", async () => {
      const no = refusal("Tool call id was call_1_1 but must be a-z, A-Z, 0-9, with a length of 9.");
      const { ask, requests } = await start([call("read"), no, "Done."]);
      await ask({ messages: after(await ask()) });
      const [{ id }] = dialect.sentCalls(requests[2].body);
      expect(id).toMatch(/^[a-z\d]{9}$/);
      expect(dialect.answered(requests[2].body)).toEqual([id]);
    });

    it("stops sending reasoning to a server that refuses it", async () => {
      const no = refusal(
        {
          chat: "property 'reasoning_content' is unsupported",
          responses: "Item with id 'rs_1' not found.",
          messages: "unknown variant `thinking`",
        }[api],
      );
      const picky = ({ body }) => (JSON.stringify(body).includes("private") ? no : "Done.");
      const { ask } = await start([reply({ thought: "private", calls: [read()] }), picky]);
      expect(joinText(await ask({ messages: after(await ask()) }))).toBe("Done.");
    });

    it.each([
      ["that it points at", "messages.3.content.0: Invalid `signature` in `thinking` block", "second", "first third"],
      ["that is the latest", "Corrupted thought signature.", "third", "first second"],
      [
        "and those that are tied to it",
        "messages.3.content.0: Invalid `signature` in `thinking` block. The block is bound to a different conversation.",
        "second",
        "first",
      ],
      ["and all before it, if it cannot be found", "The encrypted content could not be verified.", "first", ""],
    ])("leaves out the refused block of reasoning %s, and sends later ones", async (_, words, bad, kept) => {
      const thoughts = ["first", "second", "third", "later", "last"];
      const answer = ({ turn, body }) =>
        turn > 3 && JSON.stringify(body).includes(bad)
          ? refusal(words)
          : reply({ thought: thoughts[turn - 1], calls: [read()] });
      const { ask, requests } = await start([answer]);
      let messages = [GOAL];
      for (const turn of [1, 2, 3, 4, 5]) messages = after(await ask({ turn, messages }), messages);
      const sent = thoughts.filter((thought) => JSON.stringify(requests.at(-1).body).includes(thought));
      expect(sent.join(" ")).toBe(`${kept} later`.trim());
      expect(requests.filter(({ turn }) => turn === 5)).toHaveLength(1);
    });

    it("gives a tool that starts with a digit one name, and another only for a server that refuses it", async () => {
      const tools = [{ ...READ, name: "010editor_read" }];
      const strict = ({ tools: [name] }) =>
        /^\d/.test(name) ? refusal("Invalid function name. Must start with a letter") : call(name);
      const { ask, requests } = await start([call("010editor_read"), call("010editor_read"), strict]);
      const messages = after(await ask({ tools }));
      await ask({ tools, messages });
      expect(listCalls(await ask({ tools, messages }))[0].name).toBe("010editor_read");
      const names = [1, 3].map((at) => [requests[at].tools[0], dialect.sentCalls(requests[at].body)[0].name]);
      expect(names).toEqual([
        ["010editor_read", "010editor_read"],
        ["_010editor_read", "_010editor_read"],
      ]);
    });

    it("stops streaming for a server that refuses it", async () => {
      const no = refusal("Your organization must be verified to stream this model.");
      const { ask } = await start([({ body }) => (body.stream ? no : "Done.")]);
      expect(joinText(await ask())).toBe("Done.");
    });

    it("folds the system prompt into the goal for a model with no system role", async () => {
      const { ask, requests } = await start([
        ({ system }) => (system ? refusal("System role not supported") : "Done."),
      ]);
      await ask();
      expect(requests[1].messages[0].text).toBe(`Be exact.\n\n${GOAL.text}`);
    });

    it("sends a reasoning effort only when one is configured", async () => {
      const { ask, url, requests } = await start(["Hi."], { reasoning_effort: "low" });
      await ask();
      await modelAt(url, { api }).ask();
      expect(requests.map(({ body }) => dialect.effort(body))).toEqual(["low", undefined]);
    });

    it("sends the key, headers and extra fields", async () => {
      const settings = {
        api_key_env: "K",
        headers: { "X-Title": "t" },
        headers_env: { "api-key": "H" },
        extra_body: { temperature: 0 },
      };
      const { ask, requests } = await start(["Hi."], settings, { K: "sk-key\r\n", H: "other" });
      await ask();
      expect(requests[0].headers).toMatchObject({ ...dialect.key, "x-title": "t", "api-key": "other" });
      expect(requests[0].body.temperature).toBe(0);
    });

    it.each(["", "/", "/chat/completions", "/responses/"])(
      "needs no key here, at an address ending in %j",
      async (end) => {
        const { url, requests } = await start(["Hi."]);
        await modelAt(`${url}${end}?api-version=1`, { api, stream }).ask();
        expect(requests[0].url).toBe(`${dialect.path}?api-version=1`);
        expect(requests[0].headers).not.toHaveProperty("authorization");
      },
    );
  });

  describe("faults", () => {
    const RESET = { write: (response) => response.destroy() };
    const half = (then) => ({
      write: (response) => response.writeHead(200).write(frames(dialect.opening), () => then(response)),
    });

    it.each([
      ["a 500", httpError(500)],
      ["a 529", httpError(529, "overloaded")],
      ["a 408", httpError(408)],
      ["a 429", httpError(429)],
      ["Gemini's 429 that speaks of a quota and names no wait", exhausted([])],
      ["a reset", RESET],
      ["a reset in the body", half((response) => response.destroy())],
      ["a stream that ends early", half((response) => response.end())],
      ["a stream torn inside an event", half((response) => response.end('data: {"choi'))],
      ["an error in a stream", half((response) => response.end(frames({ error: { message: "upstream" } })))],
      ["a torn body", raw('{"choices":[{"mess', "application/json")],
      ["an empty body", raw("")],
      [
        "a tool call that the server cannot parse",
        refusal("Failed to call a function.", 400, { code: "tool_use_failed" }),
      ],
    ])("asks again after %s, says so, and keeps nothing of the first try", async (_, fault) => {
      const { ask, notices, requests } = await start([fault, "Whole."]);
      expect((await ask()).blocks).toEqual([{ kind: "text", text: "Whole." }]);
      expect(notices).toEqual([expect.stringContaining("Retry 1")]);
      expect(requests[1].body).toEqual(requests[0].body);
    });

    it("backs off, then gives up, on errors that last", async () => {
      const { ask, waits } = await start([refusal("Melted", 503)]);
      expect(await ask()).toMatchObject({
        kind: "unavailable",
        mayBeRequest: true,
        reason: expect.stringContaining("HTTP 503: Melted"),
      });
      expect(waits).toHaveLength(5);
      expect(waits).toEqual(waits.toSorted((a, b) => a - b));
    });

    it.each([
      [httpError(429, "", { "retry-after": "7" }), 7000],
      [httpError(503, "", { "retry-after": new Date(NOW + 9000).toUTCString() }), 9000],
      [httpError(429, "", { "retry-after-ms": "250", "retry-after": "1" }), 250],
      [refusal("You exceeded your current quota. Please retry in 1m2.5s.", 429), 62_500],
      [refusal("Try again in 300 milliseconds.", 429), 300],
      [exhausted([{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "34.5s" }]), 34_500],
      [refusal("Provider returned error", 429, { metadata: { raw: '{"retryDelay": "7s"}' } }), 7000],
    ])("waits as long as the server asks (%#)", async (busy, ms) => {
      const { ask, waits } = await start([busy, "Hi."]);
      await ask();
      expect(waits).toHaveLength(1);
      expect(waits[0]).toBeGreaterThanOrEqual(ms);
      expect(waits[0]).toBeLessThan(ms + 50);
    });

    it.each([
      ["unavailable", 1, "OPENAI_API_KEY", httpError(401)],
      ["unavailable", 1, "HTTP 403", httpError(403, "")],
      ["unavailable", 1, "quota", httpError(402)],
      ["unavailable", 1, "insufficient_quota", refusal("No.", 429, { code: "insufficient_quota" })],
      ["unavailable", 1, "credit", refusal("Your credit balance is too low")],
      ["unavailable", 1, "usage limits", refusal("You have reached your specified API usage limits.")],
      ["unavailable", 1, "insufficient_quota", raw(`${frames({})}{"error":{"code":"insufficient_quota"}}`)],
      ["overflow", 1, "context size", raw('error: {"message":"it exceeds the context size"}\n\ndata: [DONE]\n\n')],
      ["unavailable", 1, "refused the key", httpError(400, [{ error: { message: "Please pass a valid API key" } }])],
      ["unavailable", 1, "900000 s", httpError(429, "", { "retry-after": "900000" })],
      ["unavailable", 10, "rate", httpError(429)],
      ["unavailable", 10, "overloaded", sse({ type: "error", error: { type: "overloaded_error", message: "Busy" } })],
      [
        "unavailable",
        1,
        "Add credit",
        refusal("Your prepayment credits are depleted.", 429, { status: "RESOURCE_EXHAUSTED" }),
      ],
      ["unavailable", 1, "Add credit", refusal("You exceeded your current quota.", 429)],
      ["unavailable", 1, "Add credit", refusal("Quota exceeded, limit: 0, model: m. Please retry in 45s.", 429)],
      ["unavailable", 10, "overloaded", refusal("The model is overloaded. Please try again later.", 503)],
      ["failed", 1, "content filter", refusal('m requires moderation. Your input was flagged for "illicit"', 403)],
      ["failed", 1, "content filter", refusal("The response was filtered.", 400, { code: "content_filter" })],
      [
        "unavailable",
        1,
        "limited",
        refusal("This user's access to m has been temporarily limited.", 403, { code: "cyber_policy" }),
      ],
      ["unavailable", 6, "HTTP 503", refusal("The content filter is unavailable.", 503)],
      ["failed", 1, "content filter", refusal("Output blocked by content filtering policy")],
      ["failed", 1, "cybersecurity", sse({ type: "error", code: "cyber_policy", message: "A cybersecurity risk." })],
      [
        "unavailable",
        1,
        "blocked",
        refusal("Your resource has been temporarily blocked under our content policy.", 403),
      ],
      ["unavailable", 1, "no such model", refusal("model 'm' not found", 404)],
      ["unavailable", 1, "no such model", refusal("m is not a valid model ID")],
      ["unavailable", 1, "moved to /v2", httpError(308, "", { location: "/v2" })],
      ["unavailable", 3, "(Sign in)", raw("<html><style>p{}</style><p>Sign in</p></html>", "text/html")],
      ["unavailable", 1, "No auth", json({ error: { code: 401, message: "No auth" } })],
      ["unavailable", 6, "Upstream died", json({ error: "Upstream died" })],
      ["unavailable", 6, "Upstream died", raw("event: error\ndata: Upstream died\n\n")],
      ["unavailable", 6, '"choices":[]', json({ choices: [] })],
      ["failed", 4, "tool call", refusal("No.", 400, { code: "tool_use_failed" })],
      ["failed", 1, "Bad temperature", refusal("Bad temperature")],
      [
        "failed",
        1,
        "body top_k Extra",
        httpError(422, { detail: [{ loc: ["body", "top_k"], msg: "Extra", input: "context length" }] }),
      ],
      ["overflow", 1, "too long", refusal("No.", 400, { code: "context_length_exceeded" })],
      ["overflow", 1, "too long", refusal("No.", 400, { type: "exceed_context_size_error" })],
      ["overflow", 1, "too long", refusal("prompt is too long: 9 tokens > 8 maximum")],
      [
        "overflow",
        1,
        "too long",
        refusal("The input token count (9) exceeds the maximum number of tokens allowed (8)", 500),
      ],
      [
        "overflow",
        1,
        "too long",
        refusal("Provider returned error", 400, { metadata: { raw: "maximum context length" } }),
      ],
      ["overflow", 1, "too long", refusal("Request too large for m on tokens per min", 429)],
      ["overflow", 2, "too long", refusal("This would exceed your rate limit of 2 input tokens per minute.", 429)],
      ["unavailable", 10, "rate", refusal("This would exceed your rate limit of 30,002 input tokens per minute.", 429)],
      ["overflow", 1, "too long", httpError(413, "<h1>Entity</h1>")],
      ["overflow", 1, "too long", sse({ type: "error", code: "context_length_exceeded", message: "No." })],
    ])("is %s after %i, naming %j (%#)", async (kind, tries, words, answer) => {
      const { ask, requests, url } = await start([answer]);
      const fault = await ask();
      expect({ kind: fault.kind, tries: requests.length }).toEqual({ kind, tries });
      expect(fault.reason).toContain(words);
      expect(fault.reason).toContain(url);
    });

    it("keeps text that holds a line separator and a colon", async () => {
      const text = "a\u2028: kept\u2028b";
      const { ask } = await start([dialect.reply({ text }, false)]);
      expect(joinText(await ask())).toBe(text);
    });

    it("does not take our own words for a fault as a refusal to stream", async () => {
      const { ask, requests } = await start([sse("{must"), "Whole."]);
      await ask();
      expect(requests[1].body).toEqual(requests[0].body);
    });

    it("does not take a request for too large when most of it is in the cache", async () => {
      const busy = refusal("This would exceed your rate limit of 3,000 input tokens per minute.", 429);
      const { ask } = await start([
        reply({ text: "Hi.", usage: { input: 5000, output: 1, cached: 4900 } }),
        busy,
        busy,
        "Again.",
      ]);
      const messages = [{ role: "user", text: "word".repeat(5000) }];
      await ask({ messages });
      expect(joinText(await ask({ messages }))).toBe("Again.");
    });

    it("waits out a rate limit even on a single try", async () => {
      const { ask } = await start([httpError(429), httpError(429), "Hi."]);
      expect(joinText(await ask({ isSingleTry: true }))).toBe("Hi.");
    });

    it("does not pay without end for replies that an overload breaks off", async () => {
      const overloaded = frames({ type: "error", error: { type: "overloaded_error" } });
      const { ask, requests } = await start([half((response) => response.end(overloaded))]);
      expect([(await ask()).kind, requests.length]).toEqual(["unavailable", 6]);
    });

    it("keeps to max_retries", async () => {
      const { ask, requests } = await start([httpError(500)], { max_retries: 0 });
      await ask();
      expect(requests).toHaveLength(1);
    });

    it.each(["", ": ping\n\n", " ", 'data: {"type":"ping"}\n\n', frames(delta({ content: "" }))])(
      "ends a 200 that sends only %j",
      async (ping) => {
        const write = (response) => {
          response.writeHead(200).flushHeaders();
          const timer = setInterval(() => response.write(ping), 5);
          response.on("close", () => clearInterval(timer));
        };
        const { ask } = await start([{ write }], { idle_timeout_s: 0.03, max_retries: 0 });
        expect(await ask()).toMatchObject({ kind: "unavailable", reason: expect.stringContaining("idle_timeout_s") });
      },
    );

    it("waits for headers for timeout_s, and not for idle_timeout_s", async () => {
      const { ask } = await start([{ write() {} }], { timeout_s: 0.05, idle_timeout_s: 0.001, max_retries: 0 });
      expect((await ask()).reason).toContain("nothing within timeout_s = 0.05");
    });

    it("rejects when its signal aborts, before the headers or after", async () => {
      for (const stall of [(abort) => ({ write: abort }), half]) {
        const controller = new AbortController();
        const { ask } = await start([stall(() => controller.abort(new Error("Stopped")))]);
        await expect(ask({ signal: controller.signal })).rejects.toThrow("Stopped");
      }
    });

    it("shows no key and no control character that a server sends", async () => {
      const echo =
        (status) =>
        ({ headers }) =>
          refusal(
            `\u001b[2J ${headers.authorization ?? `Bearer ${headers["x-api-key"]}`} ${headers["x-other"]} via http://me:secret@proxy`,
            status,
          );
      const env = { OPENAI_API_KEY: "sk-secret-one", H: "Token secret-two" };
      const { ask, notices } = await start(
        [echo(500), echo(401)],
        { api_key_env: "OPENAI_API_KEY", headers_env: { "x-other": "H" } },
        env,
      );
      const shown = [(await ask()).reason, ...notices];
      expect(shown).toEqual(Array(2).fill(expect.stringContaining("[2J Bearer [key withheld] Token [key withheld]")));
      expect(shown.join()).not.toMatch(/secret|\p{Cc}/u);
    });
  });
});

it.each([
  ["breaks", (response) => response.destroy()],
  ["falls silent", () => {}],
  ["ends inside the usage", (response) => response.end('data: {"usa')],
])("a streamed reply that has stopped is kept, though the connection then %s", async (_, end) => {
  const write = (response) =>
    response.write(frames(delta({ content: "Whole" }, "stop")), () => setTimeout(end, 200, response));
  const { ask, requests } = await rig([{ write }], { idle_timeout_s: 1 });
  expect([joinText(await ask()), requests.length]).toEqual(["Whole", 1]);
});

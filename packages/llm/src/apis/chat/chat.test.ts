import { joinText, listCalls } from "@ancalagon/contracts";
import { call, httpError } from "@ancalagon/testing";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { after, delta, frames, json, raw, READ, rig, sse } from "../../../test/rig.ts";
import { addFragment } from "./calls.ts";

const piece = (index, id, name, args) => delta({ tool_calls: [{ index, id, function: { name, arguments: args } }] });
const whole = (message, rest = {}) => json({ choices: [{ message, finish_reason: "stop" }], ...rest });
const _ = undefined;

async function heard(answer) {
  return (await rig([answer])).ask();
}

describe("streamed calls", () => {
  it.each([
    [
      "interleaved",
      [
        [0, "a", "f", '{"p"'],
        [1, "b", "g", "{"],
        [0, _, _, ":1}"],
        [1, _, _, '"q":2}'],
      ],
    ],
    [
      "interleaved with no index",
      [
        [_, "a", "f", '{"p"'],
        [_, "b", "g", "{"],
        [_, "a", _, ":1}"],
        [_, "b", _, '"q":2}'],
      ],
    ],
    [
      "with no index and no id",
      [
        [_, _, "f", '{"p"'],
        [_, _, _, ":1}"],
        [_, _, "g", ""],
        [_, _, _, '{"q":2}'],
      ],
    ],
    [
      "all at index 0",
      [
        [0, "a", "f", '{"p":1}'],
        [0, "b", "g", '{"q":2}'],
      ],
    ],
    [
      "all at index 0 with one id",
      [
        [0, "a", "f", '{"p":1}'],
        [0, "a", "g", '{"q":2}'],
      ],
    ],
    [
      "with the name in every piece",
      [
        [0, "a", "f", '{"p"'],
        [0, "a", "f", ":1}"],
        [0, "a", "f", ""],
        [1, "b", "g", '{"q":2}'],
      ],
    ],
    [
      "with a new id on every piece",
      [
        [0, "a", "f", '{"p"'],
        [0, "x", "", ":1}"],
        [5, "b", "g", '{"q":2}'],
      ],
    ],
    [
      "with the name last",
      [
        [0, "a", null, '{"p":1}'],
        [0, null, "f", null],
        [1, "b", "g", '{"q":2}'],
      ],
    ],
    [
      "after a placeholder",
      [
        [0, "a", "f", "{}"],
        [0, _, _, '{"p":1}'],
        [1, "b", "g", '{"q":2}'],
        [2, "", "", ""],
      ],
    ],
    [
      "closed by a repeat",
      [
        [0, "a", "f", '{"p"'],
        [0, _, _, ":1}"],
        [0, "a", "f", '{"p":1}'],
        [1, "b", "g", '{"q":2}'],
      ],
    ],
  ])("are put together %s", async (_name, pieces) => {
    const reply = await heard(sse(...pieces.map((each) => piece(...each)), "[DONE]"));
    expect(listCalls(reply).map((each) => each.name + each.arguments)).toEqual(['f{"p":1}', 'g{"q":2}']);
  });

  it("survive any cutting, with or without indexes and ids", () => {
    const args = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })).map((value) => JSON.stringify(value));
    const calls = fc.array(fc.record({ name: fc.constantFrom("f", "g"), arguments: args }), { maxLength: 4 });
    const style = fc.record({ size: fc.integer({ min: 1, max: 9 }), hasIndex: fc.boolean(), hasId: fc.boolean() });
    const property = fc.property(calls, style, (sent, { size, hasIndex, hasId }) => {
      const built = [];
      for (const [place, each] of sent.entries()) {
        const index = hasIndex ? place : undefined;
        addFragment(built, { index, id: hasId ? `c${place}` : "", name: each.name, arguments: "", carried: {} });
        for (let at = 0; at < each.arguments.length; at += size) {
          addFragment(built, { index, id: "", name: "", arguments: each.arguments.slice(at, at + size), carried: {} });
        }
      }
      expect(built).toMatchObject(sent);
    });
    fc.assert(property, { seed: 5 });
  });
});

describe("a stream", () => {
  const HELLO = frames(delta({ content: "hé" }), delta({ content: "😀" }, "stop"));

  it.each([
    ["has no [DONE]", HELLO],
    ["has no last blank line", HELLO.trimEnd()],
    ["has a BOM and CRLF", `\uFEFF${HELLO.replaceAll("\n", "\r\n")}`],
    ["has comments and keep-alives", `: wait\n\ndata:\n\ndata: keep-alive\n\nevent: ping\ndata: {\n\n${HELLO}`],
    ["opens with no choices", frames({ choices: [], prompt_filter_results: [] }) + HELLO],
    ["ends with the whole message", HELLO + frames({ choices: [{ message: { content: "hé😀" } }] })],
    ["runs on after [DONE]", `${HELLO}data: [DONE]\n\ndata: {junk\n\n`],
  ])("is read when it %s", async (_name, text) => {
    expect(joinText(await heard(raw(text)))).toBe("hé😀");
  });

  it("is read a byte at a time, and is over at [DONE] though the connection stays open", async () => {
    const write = async (response) => {
      for (const byte of Buffer.from(HELLO + frames("[DONE]"))) {
        await new Promise((resolve) => response.write(Buffer.of(byte), () => setImmediate(resolve)));
      }
    };
    expect(joinText(await heard({ write }))).toBe("hé😀");
  });
});

describe("a reply", () => {
  it.each([
    [
      {
        content: [
          { type: "thinking", thinking: [] },
          { type: "text", text: "Hi." },
        ],
      },
      { text: "Hi." },
    ],
    [{ content: "<think>Hm.</think>\nHi.", tool_calls: null }, { text: "Hi." }],
    [{ function_call: { name: "read", arguments: "{}" } }, { name: "read" }],
  ])("is read from %j", async (message, block) => {
    expect((await heard(whole(message))).blocks).toMatchObject([block]);
  });

  it.each([
    [{ usage: { prompt_tokens: 9, completion_tokens: 2, prompt_cache_hit_tokens: 4 } }, [9, 2, 4]],
    [{ usage: { prompt_tokens: 9, completion_tokens: 2, total_tokens: 30, prompt_tokens_details: null } }, [9, 21, 0]],
    [{ usage: { input_tokens: 9, output_tokens: 2, cache_read_input_tokens: 40 } }, [49, 2, 40]],
    [{ x_groq: { usage: { prompt_tokens: 9, completion_tokens: 2 } } }, [9, 2, 0]],
  ])("is metered from %j", async (fields, [input, output, cached]) => {
    expect((await heard(whole({ content: "Hi." }, fields))).usage).toEqual({ input, output, cached, estimated: false });
  });

  it.each([
    ["error", "unavailable"],
    ["function_call_filter: MALFORMED_FUNCTION_CALL", "failed"],
    ["model_context_window_exceeded", "overflow"],
  ])("that stopped for %s is not saved", async (stop, kind) => {
    expect((await heard(sse(delta({ content: "Half" }, stop)))).kind).toBe(kind);
  });

  it.each(["content_filter", "content_filter: PROHIBITED_CONTENT", "SAFETY", "guardrail_intervened"])(
    "that stopped for %s is asked for once more, is counted, and then fails naming the filter",
    async (stop) => {
      const { ask, requests } = await rig([sse(delta({ content: "Half" }, stop))]);
      const lost = [];
      const fault = await ask({ countLost: async (usage) => void lost.push(usage) });
      expect(fault).toMatchObject({
        kind: "failed",
        reason: expect.stringContaining("content filter"),
        mayBeRequest: undefined,
      });
      expect([requests.length, lost.length]).toEqual([2, 2]);
    },
  );

  it("is heard as it streams, without the thought that it opens with", async () => {
    const { ask } = await rig([
      sse(...[" <th", "ink>Hm.</th", "ink>\n", "Hi", " there."].map((content) => delta({ content })), "[DONE]"),
    ]);
    const pieces = [];
    await ask({ onText: (text) => pieces.push(text) });
    expect(pieces).toEqual(["Hi", " there."]);
  });

  it("that is a refusal fails, quoting it", async () => {
    expect(await heard(whole({ content: null, refusal: "I cannot." }))).toMatchObject({
      kind: "failed",
      reason: expect.stringContaining("I cannot."),
    });
  });

  it("that is cut off before any call for the third time in a row fails, naming the setting", async () => {
    const { ask } = await rig([sse(delta({ reasoning_content: "Hm" }, "length"))]);
    expect([(await ask()).kind, (await ask()).kind, (await ask()).reason]).toEqual([
      "reply",
      "reply",
      expect.stringContaining("max_output_tokens"),
    ]);
  });

  it("that is malformed says where", async () => {
    expect((await heard(whole({ tool_calls: "read" }))).reason).toContain("choices.0.message.tool_calls");
  });

  it("that hit the output limit before a call's arguments loses that call", async () => {
    const reply = await heard(sse(piece(0, "a", "f", ""), piece(1, "b", "g", ""), delta({}, "length")));
    expect(listCalls(reply).map(({ name }) => name)).toEqual(["f"]);
  });

  it("that hit the output limit is kept, with a warning", async () => {
    const { ask, notices } = await rig([sse(delta({ content: "Half" }, "length"))]);
    expect(joinText(await ask())).toBe("Half");
    expect(notices).toEqual([expect.stringContaining("cut off")]);
  });
});

describe("reasoning", () => {
  async function sentBack(answer) {
    const { ask, requests } = await rig([answer]);
    await ask({ messages: after(await ask()) });
    return requests[1].body.messages[2];
  }
  const signed = {
    id: "a",
    type: "function",
    function: { name: "f", arguments: "{}" },
    extra_content: { google: { s: "x" } },
  };

  it("goes back exactly as it came", async () => {
    const reasoning_details = [
      { type: "reasoning.text", text: "a" },
      { type: "reasoning.text", text: "b" },
    ];
    const message = {
      role: "assistant",
      content: "<think>t</think>Hi.",
      reasoning: "r",
      reasoning_details,
      tool_calls: [signed],
    };
    expect(await sentBack(whole(message))).toEqual(message);
  });

  it("is joined from a stream", async () => {
    const detail = (fields) => ({ reasoning_details: [{ type: "reasoning.text", index: 0, ...fields }] });
    const sealed = { type: "reasoning.encrypted", index: 0, data: "z" };
    const deltas = [
      { reasoning_content: "a", ...detail({ text: "a", signature: "" }) },
      { reasoning_content: "b", ...detail({ text: "b" }) },
      { reasoning_content: null, ...detail({ signature: "s" }) },
      { reasoning_details: [sealed], tool_calls: [signed] },
    ];
    expect(await sentBack(sse(...deltas.map((each) => delta(each)), "[DONE]"))).toMatchObject({
      reasoning_content: "ab",
      reasoning_details: [{ text: "ab", signature: "s" }, sealed],
      tool_calls: [signed],
    });
  });

  it("that comes as Mistral's parts goes back as parts", async () => {
    const thought = (text) => ({ type: "thinking", thinking: [{ type: "text", text }] });
    const contents = [[thought("a")], [thought("b"), { type: "text", text: "H" }], "i."];
    const sent = await sentBack(sse(...contents.map((content) => delta({ content })), "[DONE]"));
    expect(sent.content).toEqual([thought("ab"), { type: "text", text: "Hi." }]);
  });

  it("that Gemini wants and another model never gave is stood in for, beside real signatures", async () => {
    const strict = ({ body }) =>
      body.messages.some(({ tool_calls }) => tool_calls && !tool_calls[0].extra_content)
        ? httpError(400, [
            { error: { message: "Function call is missing a thought_signature in functionCall parts." } },
          ])
        : "Done.";
    const { ask, requests } = await rig([call("read"), whole({ tool_calls: [signed] }), strict]);
    const first = after(await ask());
    expect(joinText(await ask({ messages: after(await ask({ messages: first }), first) }))).toBe("Done.");
    expect(
      requests.at(-1).body.messages.flatMap(({ tool_calls }) => tool_calls?.[0].extra_content.google ?? []),
    ).toEqual([{ thought_signature: "skip_thought_signature_validator" }, { s: "x" }]);
  });

  it("is left blank in other replies for a server that wants it in all", async () => {
    const no = httpError(400, {
      error: { message: "The `reasoning_content` in the thinking mode must be passed back to the API." },
    });
    const { ask, requests } = await rig([call("read"), no, "Done."]);
    await ask({ messages: after(await ask()) });
    expect(requests[2].body.messages[2].reasoning_content).toBe("");
  });
});

describe("a request", () => {
  const without =
    (field, error) =>
    ({ body }) =>
      JSON.stringify(body).includes(`"${field}"`) ? error : "Done.";

  it("has few fields", async () => {
    const { ask, requests } = await rig(["Hi."]);
    await ask();
    expect(Object.keys(requests[0].body)).toEqual(["model", "messages", "tools", "stream", "stream_options"]);
    expect(JSON.stringify(requests[0].body)).not.toContain("cache_control");
  });

  it("swaps max_tokens when the server names it", async () => {
    const no = httpError(400, { error: { message: "Unsupported parameter", param: "max_tokens" } });
    const { ask, requests } = await rig([without("max_tokens", no)], { max_output_tokens: 50 });
    await ask();
    expect(requests[1].body.max_completion_tokens).toBe(50);
  });

  it("drops stream_options when the server names it, and still streams", async () => {
    const no = httpError(422, { message: { detail: [{ loc: ["body", "stream_options"], msg: "Extra inputs" }] } });
    const { ask, requests } = await rig([without("stream_options", no)]);
    expect(joinText(await ask())).toBe("Done.");
    expect(requests[1].body.stream).toBe(true);
  });

  it("moves to the Responses API when told to, unless api is set", async () => {
    const no = httpError(400, {
      error: { message: "Function tools are not supported here. Please use /v1/responses." },
    });
    const answers = [({ api }) => (api === "chat" ? no : "Done.")];
    expect(joinText(await (await rig(answers)).ask())).toBe("Done.");
    expect((await (await rig(answers, { api: "chat" })).ask()).reason).toContain("/v1/responses");
  });

  it.each([{ cache_markers: true }, { name: "anthropic/m" }, { name: "~anthropic/m-latest" }, { name: "claude-m" }])(
    "marks where to cache with %j",
    async (settings) => {
      const { ask, requests } = await rig([call("read")], settings);
      const second = after(await ask({ tools: [READ, { ...READ, name: "other" }] }));
      await ask({ messages: after(await ask({ messages: second }), second) });
      const marks = requests.map(({ body }) =>
        body.messages.flatMap((m, at) => (m.content?.[0].cache_control ? at : [])),
      );
      expect(marks).toEqual([
        [0, 1],
        [0, 1, 3],
        [0, 3, 5],
      ]);
    },
  );

  it("drops cache markers that are refused", async () => {
    const { ask } = await rig([without("cache_control", httpError(400, "cache_control: no"))], { cache_markers: true });
    expect(joinText(await ask())).toBe("Done.");
  });
});

import { listCalls, toContract, SYSTEM_CLOCK } from "@ancalagon/contracts";
import { serverModel } from "@ancalagon/llm";
import { call, httpError } from "@ancalagon/testing";
import { BUILT_IN_TOOLS, fetchUrl, describeParameters } from "@ancalagon/tools";
import { codeTools } from "@ancalagon/tools-code";
import * as v from "valibot";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { project } from "./support/cli.ts";
import { LLAMA_SERVER, startLlama } from "./support/llama.ts";

const CONTEXT = 6144;

let llama;
beforeAll(async () => void (llama = LLAMA_SERVER && (await startLlama(CONTEXT))));
afterAll(() => llama?.stop?.());

const Tree = v.object({ kind: v.literal("leaf"), kids: v.optional(v.array(v.lazy(() => Tree))) });
const AWKWARD = {
  pattern: v.object({ id: v.pipe(v.string(), v.regex(/\d+(?=x)/)), long: v.pipe(v.string(), v.maxLength(100_000)) }),
  union: v.variant("kind", [v.object({ kind: v.literal("a") }), v.object({ kind: v.literal("b"), n: v.number() })]),
  recursive: v.object({ tree: Tree }),
  containers: v.object({ pair: v.tuple([v.string(), v.null()]), map: v.record(v.string(), v.unknown()) }),
};

describe.skipIf(!LLAMA_SERVER).each(["chat", "responses", "messages"])("llama.cpp over %s", (api) => {
  const config = (base_url, tools = '"read_file"') => `[model]
name = "blank"
api = "${api}"
${base_url ? `base_url = "${base_url}"` : ""}

[run]
role = "lead"
goal = "LEAD"

[roles.lead]
profile = "Answering"
tools = [${tools}]
budget = { turns = 5 }
`;

  /** A run that a scripted model began and that is now paused, with llama.cpp in its config for going on. */
  async function begun(files, steps) {
    const p = await project({ ...files, "ancalagon.toml": config() }, [...steps, httpError(401)]);
    expect((await p.run()).code).toBe(3);
    p.write("ancalagon.toml", config(llama.url));
    return p;
  }

  test("a supervised run reaches an answer, with the server's own counts", async () => {
    const p = await project({ "ancalagon.toml": config(llama.url) });
    const { code, json, stderr } = await p.run();
    expect(code, stderr).toBe(0);
    expect(json.value).toEqual({ text: expect.any(String) });
    const replies = p.transcript().filter(({ role }) => role === "assistant");
    expect(replies.map(({ usage }) => usage.estimated)).not.toContain(true);
    expect(p.query("select * from model_calls")).toHaveLength(replies.length);
  });

  test("check --live finds that everything works", async () => {
    const p = await project({ "ancalagon.toml": config(llama.url) });
    const { json } = await p.cli("check", "--live", "--json");
    expect(json.live[0].findings.map(({ verdict }) => verdict)).toEqual(Array(5).fill("ok"));
  });

  test("every built-in tool's schema, and some awkward ones, become a grammar that leads to a call", async () => {
    // The tools that are made for a role are taken from a real request.
    const roles = '[roles.filer]\nprofile = "AnsweringAsFile"\ntools = []\n';
    const p = await project(
      { "ancalagon.toml": `${config(undefined, '"delegate_filer", "collect_task"')}\n${roles}` },
      {
        LEAD: [call("delegate_filer", { task_id: "a", goal: "file" }), call("idle"), httpError(401)],
        file: [httpError(400)],
      },
    );
    await p.run();
    const real = p.server.requests.filter(({ system }) => system !== "");
    const made = real.flatMap(({ body }) =>
      body.tools.map((tool) => tool.function ?? { parameters: tool.input_schema, ...tool }),
    );
    const tools = [
      ...made,
      ...[...BUILT_IN_TOOLS, ...codeTools(), fetchUrl(["localhost"])].map(({ input, ...tool }) => ({
        ...tool,
        parameters: describeParameters(input),
      })),
      ...Object.entries(AWKWARD).map(([name, schema]) => ({
        name,
        description: "",
        parameters: describeParameters(toContract(schema)),
      })),
    ];
    const byName = new Map(tools.map(({ name, description, parameters }) => [name, { name, description, parameters }]));
    expect([...byName.keys()]).toEqual(
      expect.arrayContaining(["delegate_filer", "submit_answer", "submit_answer_as_file"]),
    );

    const settings = { name: "blank", api, base_url: llama.url, max_output_tokens: 300, max_retries: 0, stream: false };
    const model = serverModel(settings, { env: {}, clock: SYSTEM_CLOCK });
    for (const [name, tool] of byName) {
      const messages = [{ role: "user", text: "Go." }];
      const request = { task: "t", turn: 1, system: "", messages, tools: [tool], force: name };
      const reply = await model.complete({ ...request, signal: new AbortController().signal, notify() {} });
      expect(reply, name).toMatchObject({ kind: "reply" });
      expect(listCalls(reply)[0]?.name).toBe(name);
    }
  });

  test("a transcript with a torn line, unanswered calls, broken arguments and half an emoji is resumed", async () => {
    const batch = [
      call("read_file", '{"path":"a'),
      call("a.b c", '{"p":"\\ud83d"}'),
      call("read_file", { path: "a.txt" }),
    ];
    const p = await begun({ "a.txt": "A" }, [["Half \ud83d", ...batch]]);
    const file = "run/tasks/root/transcript.jsonl";
    const kept = p.transcript().slice(0, p.transcript().findIndex(({ role }) => role === "tool") + 1);
    p.write(file, `${kept.map((message) => `${JSON.stringify(message)}\n`).join("")}{"role":"to`);

    const { code, stderr } = await p.run("--config", "ancalagon.toml");
    expect(code, stderr).toBe(0);
    expect(stderr).not.toContain("Retry");
    expect(p.results().slice(1, 3)).toEqual([expect.stringContaining("Unknown tool"), "1\tA"]);
    expect(p.read(`${file}.torn`)).toBe('{"role":"to\n');
  });

  test("a real context overflow is recovered from", async () => {
    const read = call("read_file", { path: "big.txt" });
    const p = await begun({ "big.txt": `${"x".repeat(63)}\n`.repeat(CONTEXT / 128) }, [read, read, read]);
    const { code, stderr } = await p.run("--config", "ancalagon.toml");
    expect(code, stderr).toBe(0);
    expect(stderr).toContain("context window overflowed");
  });
});

// One loopback model for every harness. It keeps no state: a goal such as "reads 3" says what to do.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const call = (name, args = {}) => ({ name, arguments: JSON.stringify(args) });

function callsFor({ messages, tools }) {
  if (tools[0].function.name === "write_checkpoint")
    return { turn: "checkpoint", calls: [call("write_checkpoint", { established: ["The page has not changed."] })] };
  const [, verb, count] = /(reads|delegates) (\d+)/.exec(JSON.stringify(messages.find(({ role }) => role === "user")));
  // A checkpoint takes the early turns away, so the count is read from the id of the latest call.
  const latest = messages.findLast((message) => message.tool_calls)?.tool_calls[0].id;
  const turn = latest ? Number(latest.split("_")[1]) + 1 : 0;
  const collect = verb === "delegates" && turn > 0 ? [call("collect_task")] : [];
  if (turn >= Number(count)) {
    const canSubmit = tools.some((tool) => tool.function.name === "submit_answer");
    return { turn, verb, calls: canSubmit ? [...collect, call("submit_answer", { text: "done" })] : [] };
  }
  const delegate = [...collect, call("delegate_reader", { task_id: `t${turn}`, goal: "reads 0" }), call("idle")];
  return { turn, verb, calls: verb === "reads" ? [call("read_file", { path: "data/page.txt" })] : delegate };
}

function send(response, { stream, model }, { turn, calls }) {
  const tool_calls = calls.map((each, index) => ({
    index,
    id: `call_${turn}_${index}`,
    type: "function",
    function: each,
  }));
  const message =
    calls.length > 0 ? { role: "assistant", content: null, tool_calls } : { role: "assistant", content: "done" };
  const choice = { index: 0, finish_reason: calls.length > 0 ? "tool_calls" : "stop" };
  const head = { id: `reply_${turn}`, created: 0, model };
  const usage = { prompt_tokens: Math.ceil(Number(response.req.headers["content-length"]) / 4), completion_tokens: 10 };
  response.setHeader("content-type", stream ? "text/event-stream" : "application/json");
  if (!stream)
    return response.end(
      JSON.stringify({ ...head, object: "chat.completion", usage, choices: [{ ...choice, message }] }),
    );
  const chunk = { ...head, object: "chat.completion.chunk", usage, choices: [{ ...choice, delta: message }] };
  return response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
}

/** `requests` has when each one came, in milliseconds since 1970, and the verb of its goal. It leaves out checkpoints. */
export async function startModel(latencyMs = 0) {
  const requests = [];
  const server = createServer((request, response) => {
    const at = performance.timeOrigin + performance.now();
    void json(request).then(async (body) => {
      const reply = callsFor(body);
      if (reply.verb) requests.push({ at, verb: reply.verb });
      if (latencyMs > 0) await sleep(latencyMs);
      return send(response, body, reply);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    [Symbol.dispose]() {
      server.close();
      server.closeAllConnections();
    },
  };
}

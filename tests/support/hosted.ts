// Mocks of what hosted providers do, written from their documentation, for tests and benchmarks.
import { createHash } from "node:crypto";
import { httpError } from "@ancalagon/testing";

export const countTokens = (value) => Math.ceil(JSON.stringify(value).length / 4);

/** A bucket of tokens that fills evenly and holds `burstSeconds` of them. `check` gives a 429, or nothing if a request may pass. */
export function limitTokens(perMinute, burstSeconds) {
  const size = (perMinute * burstSeconds) / 60;
  const seen = { passed: 0, refused: 0, tokens: 0, first: 0, last: 0 };
  let [level, at] = [size, performance.now()];
  function check({ body }) {
    const [tokens, now] = [countTokens(body), performance.now()];
    [level, at] = [Math.min(size, level + ((now - at) * perMinute) / 60_000), now];
    seen.first ||= now;
    if (level < tokens) {
      seen.refused++;
      const ms = Math.ceil(((tokens - level) * 60_000) / perMinute);
      const message = `Rate limit reached on tokens per min (TPM): Limit ${perMinute}. Please try again in ${ms}ms.`;
      return httpError(429, { error: { message, code: "rate_limit_exceeded" } });
    }
    level -= tokens;
    Object.assign(seen, { passed: seen.passed + 1, tokens: seen.tokens + tokens, last: now });
    return undefined;
  }
  /** Returns the least time that the limit allowed for what has passed, as a share of the time that it took. */
  const measureUse = () => ((seen.tokens - size) * 60_000) / perMinute / (seen.last - seen.first);
  return { check, seen, measureUse };
}

const [SHORTEST_CACHED, MOST_MARKERS, LOOKBACK_BLOCKS] = [1024, 4, 20];

/** Returns each block of a request in the cache's order, with the key and the tokens of everything up to its end. */
function listPrefixes({ model, tools = [], system = [], messages, tool_choice, thinking }) {
  const blocks = [
    ...[...tools, ...system].map((block) => ({ block })),
    // A change of these two spoils the cached messages, but not the tools or the system prompt.
    ...messages.flatMap(({ role, content }) =>
      content.map((block) => ({ block, context: [role, tool_choice, thinking] })),
    ),
  ];
  const hash = createHash("sha256").update(model);
  let tokens = 0;
  return blocks.map(({ block: { cache_control, ...plain }, context }) => {
    tokens += countTokens(plain);
    const key = hash
      .update(JSON.stringify([plain, context]))
      .copy()
      .digest("hex");
    return { key, tokens, isMarked: cache_control !== undefined };
  });
}

/**
 * Keeps Anthropic's rules for the prompt cache, and a bill at `price` for a million tokens. An entry is written only at a marker,
 * for a prefix of 1,024 tokens or more, and is found only within twenty blocks before a marker.
 */
export function keepAnthropicCache(price) {
  const entries = new Set();
  const bill = { input: 0, cached: 0, cache_write: 0, output: 0 };

  function meter(prefixes, output) {
    const markers = prefixes.flatMap(({ isMarked, tokens }, at) => (isMarked && tokens >= SHORTEST_CACHED ? at : []));
    const found = markers.flatMap((at) => prefixes.slice(Math.max(0, at + 1 - LOOKBACK_BLOCKS), at + 1));
    const cached = Math.max(0, ...found.filter(({ key }) => entries.has(key)).map(({ tokens }) => tokens));
    const cache_write = (prefixes[markers.at(-1)]?.tokens ?? 0) - cached;
    for (const at of markers) entries.add(prefixes[at].key);
    const counts = { input: prefixes.at(-1).tokens - cached - cache_write, cached, cache_write, output };
    for (const key in bill) bill[key] += counts[key];
    return counts;
  }

  /** Streams a reply that thinks, and then makes `call`. */
  function answer({ body, turn }, call) {
    const prefixes = listPrefixes(body);
    if (prefixes.filter(({ isMarked }) => isMarked).length > MOST_MARKERS) {
      return httpError(400, { type: "error", error: { type: "invalid_request_error", message: "Too many markers." } });
    }
    const thinking = `Step ${turn}. `.repeat(40);
    const { input, cached, cache_write, output } = meter(prefixes, countTokens([thinking, call]));
    const usage = {
      input_tokens: input,
      output_tokens: 1,
      cache_read_input_tokens: cached,
      cache_creation_input_tokens: cache_write,
    };
    const events = [
      { type: "message_start", message: { role: "assistant", content: [], usage } },
      { type: "content_block_start", index: 0, content_block: { type: "thinking", thinking, signature: `s${turn}` } },
      {
        type: "content_block_start",
        index: 1,
        content_block: { type: "tool_use", id: `t${turn}`, name: call.name, input: {} },
      },
      { type: "content_block_delta", index: 1, delta: { type: "input_json_delta", partial_json: call.arguments } },
      { type: "message_delta", delta: { stop_reason: "tool_use" }, usage: { output_tokens: output } },
      { type: "message_stop" },
    ];
    return {
      write: (response) =>
        response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("")),
    };
  }

  return {
    answer,
    bill,
    measureCachedShare: () => bill.cached / (bill.input + bill.cached + bill.cache_write),
    addUpBill: () => Object.entries(bill).reduce((sum, [key, tokens]) => sum + (tokens * price[key]) / 1e6, 0),
  };
}

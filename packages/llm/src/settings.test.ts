import { expect, it } from "vitest";
import { findSettingsFaults, listKeyVariables, priceUsage } from "./index.ts";
import { resolveAddress } from "./settings.ts";

// These addresses are only ever read as text.
const REMOTE = "https://models.example/v1";

it("takes the address from base_url, then OPENAI_BASE_URL, then OpenAI", () => {
  const env = { OPENAI_BASE_URL: "http://localhost:1/v1\r" };
  expect(resolveAddress({ name: "m", base_url: REMOTE }, env)).toBe(REMOTE);
  expect(resolveAddress({ name: "m" }, env)).toBe("http://localhost:1/v1");
  expect(resolveAddress({ name: "m" }, { OPENAI_BASE_URL: "" })).toBe("https://api.openai.com/v1");
});

it.each([
  [{ base_url: "http://localhost:1" }, {}],
  [{ base_url: "http://[::1]:1" }, {}],
  [{ base_url: REMOTE }, { OPENAI_API_KEY: "k\r\n", OPENAI_BASE_URL: REMOTE }],
  [{ base_url: "https://eu.api.openai.com/v1" }, { OPENAI_API_KEY: "k" }],
  [{ base_url: REMOTE, headers_env: { "api-key": "H" } }, { H: "k" }],
  [{ recording: "run" }, {}],
])("finds no fault in %j", (settings, env) => {
  expect(findSettingsFaults({ name: "m", ...settings }, env)).toEqual([]);
});

it.each([
  [{ api_key_env: "K" }, { OPENAI_API_KEY: "hush" }, "api_key_env", "export K="],
  [{ base_url: undefined }, { OPENAI_BASE_URL: "http://127.0.0.1.example" }, "api_key_env", "export OPENAI_API_KEY="],
  [{}, { OPENAI_API_KEY: "hush" }, "api_key_env", "goes only to OpenAI"],
  [{ base_url: "http://api.openai.com/v1" }, { OPENAI_API_KEY: "hush" }, "api_key_env", "goes only to OpenAI"],
  [{ api_key_env: "K" }, { K: "hush\u200b" }, "api_key_env", "Copy the key"],
  [{ base_url: undefined }, { OPENAI_BASE_URL: "http://me:hush@localhost" }, "base_url", "OPENAI_BASE_URL"],
  [{ base_url: `${REMOTE}?key=hush` }, {}, "base_url", "run folder"],
  [{ headers: { Authorization: "hush" }, api_key_env: "K" }, { K: "k" }, "headers.Authorization", "run folder"],
  [{ headers: { "a b": "c" }, api_key_env: "K" }, { K: "k" }, "headers.a b", "header's name"],
  [{ headers_env: { a: "H" } }, {}, "headers_env.a", "export H="],
  [{ headers_env: { a: "H" } }, { H: "hush\nhush" }, "headers_env.a", "one line"],
])("names the fault in %j without showing a secret", (settings, env, key, words) => {
  const faults = findSettingsFaults({ name: "m", base_url: REMOTE, ...settings }, env);
  expect(faults).toEqual([{ key, message: expect.stringContaining(words) }]);
  expect(faults[0].message).not.toContain("hush");
});

it("lists every variable that holds a secret", () => {
  expect(listKeyVariables({ name: "m", api_key_env: "K", headers_env: { a: "H", b: "K" } })).toEqual(["K", "H"]);
});

it("prices cached tokens apart, or as input", () => {
  const usage = { input: 3e6, cached: 2e6, output: 1e6 };
  expect(priceUsage(usage, { input: 2, output: 10, cached: 0.5 })).toBe(13);
  expect(priceUsage(usage, { input: 2, output: 10 })).toBe(16);
  expect(priceUsage(usage, undefined)).toBe(0);
});

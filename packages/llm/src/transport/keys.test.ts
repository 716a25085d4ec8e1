import { httpError } from "@ancalagon/testing";
import { expect, it, onTestFinished, vi } from "vitest";
import { modelAt, rig } from "../../test/rig.ts";

const OPENAI_API_KEY = "sk-for-openai-alone";

it.each([
  ["nowhere else", () => [{}, {}], undefined],
  ["to no other path of that host", (url) => [{}, { OPENAI_BASE_URL: `${url}/other` }], undefined],
  ["to OPENAI_BASE_URL", (url) => [{ base_url: undefined }, { OPENAI_BASE_URL: url }], `Bearer ${OPENAI_API_KEY}`],
  ["to a base_url that is the same", (url) => [{}, { OPENAI_BASE_URL: `${url}/` }], `Bearer ${OPENAI_API_KEY}`],
  ["where api_key_env names it", () => [{ api_key_env: "OPENAI_API_KEY" }, {}], `Bearer ${OPENAI_API_KEY}`],
])("OPENAI_API_KEY goes %s", async (_, given, authorization) => {
  const { url, requests } = await rig(["Hi."]);
  const [settings, env] = given(url);
  await modelAt(url, settings, { OPENAI_API_KEY, ...env }).ask();
  expect(requests[0].headers.authorization).toBe(authorization);
});

it("sends nothing that the openai client finds in the environment", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Gate: hush\nAuthorization: Bearer hush");
  for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) vi.stubEnv(`OPENAI_${name}`, "hush");
  const { ask, requests } = await rig(["Hi."], {}, process.env);
  await ask();
  expect(JSON.stringify(requests[0].headers)).not.toContain("hush");
});

it("says why a server that wants a key was sent none", async () => {
  const { ask } = await rig([httpError(401)], {}, { OPENAI_API_KEY });
  expect((await ask()).reason).toMatch(/goes only to OpenAI.*api_key_env/);
});

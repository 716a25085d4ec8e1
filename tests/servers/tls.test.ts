import { openPostgresBus } from "@ancalagon/bus";
import { afterAll, beforeAll, expect, inject, test } from "vitest";
import { startPostgres } from "./servers.ts";

let secured;
beforeAll(async () => void (secured = await startPostgres({ needsTls: true })));
afterAll(() => secured.stop());

async function connect(url, mode) {
  const bus = await openPostgresBus({ url: mode ? `${url}?sslmode=${mode}` : url, schema: "tls" });
  return bus.schemaState().finally(() => bus.close());
}

test.each(["require", "prefer", "allow", undefined])(
  "sslmode %s connects to a self-signed server, as psql does",
  async (mode) => {
    expect(await connect(secured.url, mode)).toBe("empty");
  },
);

test("sslmode verify-full still checks the certificate", async () => {
  await expect(connect(secured.url, "verify-full")).rejects.toThrow("self-signed");
});

test("a server without TLS does for prefer, and never for require", async () => {
  expect(await connect(inject("postgres"), "prefer")).toBe("empty");
  await expect(connect(inject("postgres"), "require")).rejects.toThrow("does not support SSL");
});

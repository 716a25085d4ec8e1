import { expect, test } from "vitest";
import { listUrlsToTry } from "./postgres-tls.ts";

test.each([
  "sslrootcert=ca.pem",
  "sslcert=me.pem",
  "ssl=true",
  "sslmode=verify-ca",
  "sslmode=verify-full",
  "sslmode=no-verify",
])("a URL with %s keeps the checks that pg makes", (query) => {
  const url = `postgres://db/name?${query}`;
  expect(listUrlsToTry(url, "prefer")).toEqual([url]);
});

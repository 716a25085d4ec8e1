import { DISK, guardWrites } from "@ancalagon/fs";
import { HOST } from "@ancalagon/worker";
import { expect, test } from "vitest";
import { rehearse } from "./rehearsal.ts";

test("a rehearsal runs an attempt to its answer, and writes nothing", async () => {
  const written = [];
  const fs = guardWrites(DISK, (path) => written.push(path.text));
  expect(await rehearse({ ...HOST, fs })).toMatchObject({ kind: "completed", value: { text: "ready" } });
  expect(written).toEqual([]);
});

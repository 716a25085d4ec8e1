import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { DISK, PurePath } from "@ancalagon/fs";
import { onTestFinished } from "vitest";
import { openTaskFolder } from "../src/index.ts";

/** Opens an empty task folder, which is removed after the test. */
export function newFolder(secrets = []) {
  const home = mkdtempSync(`${tmpdir()}/store-`);
  onTestFinished(() => rmSync(home, { recursive: true }));
  return openTaskFolder(DISK, PurePath.of(home).join("task"), secrets);
}

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { PurePath } from "./pure-path.ts";

/** Lends `use` a private temporary folder, and removes it as soon as `use` returns. */
export function withScratchFolder<T>(use: (folder: PurePath) => T): T {
  const folder = PurePath.of(mkdtempSync(PurePath.of(tmpdir()).join("ancalagon-").text));
  try {
    return use(folder);
  } finally {
    rmSync(folder.text, { recursive: true, force: true });
  }
}

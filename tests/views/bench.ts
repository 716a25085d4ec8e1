import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeTools } from "@ancalagon/tools-code";
import { createViews } from "@ancalagon/views";
import { onTestFinished } from "vitest";
import { workbench } from "../../packages/tools/test/workbench.ts";

export function makeFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ancalagon-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A workbench with the code tools and views, and a cache of its own unless it is given one. */
export function viewBench(files, { cacheDir = makeFolder(), views = {}, ...options } = {}) {
  const bench = workbench(files, {
    ...options,
    tools: codeTools({ cacheDir }),
    views: createViews({ cacheDir, ...views }),
  });
  return {
    ...bench,
    cacheDir,
    list: (path) => bench.call("list_dir", { path }),
    text: (path) => bench.workspace.fs.readText(bench.workspace.existing(path, "file").real),
    search: (pattern, path, more = {}) => bench.call("ripgrep", { pattern, paths: [path], ...more }),
  };
}

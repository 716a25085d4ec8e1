import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./cli.ts";

const FENCE = /^( *)```(\w*)(.*)\n([\s\S]*?)^\1```$/gm;

/** A first line that is a comment holding only a path. */
const CAPTION = /^(?:\/\/|#) ([\w./-]+\.\w+)\n/;

function blocksOf(page, text) {
  return [...text.matchAll(FENCE)].map(({ 1: indent, 2: language, 3: flags, 4: body, index }) => {
    const line = text.slice(0, index).split("\n").length;
    const code = body.replaceAll(new RegExp(`^${indent}`, "gm"), "");
    const file = CAPTION.exec(code)?.[1];
    const isExcerpt = file?.includes("/") && existsSync(join(REPOSITORY, file));
    return { where: `${page}:${line}`, line, language, flags: flags.trim(), code, file, isExcerpt };
  });
}

/** Every page of the manual, with its fenced blocks and the text around them. */
export const PAGES = globSync(["README.md", "docs/**/*.md", "{packages,apps,examples}/*/README.md"], {
  cwd: REPOSITORY,
})
  .toSorted()
  .map((name) => {
    const text = readFileSync(join(REPOSITORY, name), "utf8");
    return { name, blocks: blocksOf(name, text), prose: text.replaceAll(FENCE, "") };
  });

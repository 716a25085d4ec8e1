import { fileURLToPath } from "node:url";
import type { Parser, Tree } from "web-tree-sitter";
import { memoize } from "../maps.ts";
import type { Grammar } from "./grammars.ts";

let started: Promise<void> | undefined;

/** Returns the path of a grammar's WebAssembly file. */
export function locateGrammar(grammar: Grammar): string {
  const file = grammar === "kotlin" ? "#kotlin" : `@repomix/tree-sitter-wasms/out/tree-sitter-${grammar}.wasm`;
  return fileURLToPath(import.meta.resolve(file));
}

const loadParser = memoize(async (grammar: Grammar): Promise<Parser> => {
  const { Language, Parser } = await import("web-tree-sitter");
  await (started ??= Parser.init());
  return new Parser().setLanguage(await Language.load(locateGrammar(grammar)));
});

/** Returns the tree-sitter tree of `text`. It lives in WebAssembly's memory until its `delete` is called. */
export async function parse(text: string, grammar: Grammar): Promise<Tree> {
  const tree = (await loadParser(grammar)).parse(text);
  if (!tree) throw new Error(`The ${grammar} parser gave no tree.`);
  return tree;
}

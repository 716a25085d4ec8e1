import { copyFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { defineConfig } from "tsup";

const KOTLIN = fileURLToPath(import.meta.resolve("tree-sitter-wasm/kotlin/tree-sitter-kotlin.wasm"));

export default defineConfig({
  entry: ["src/index.ts", "src/read/line-rules.ts", "src/query/index.ts"],
  format: "esm",
  target: "node22",
  clean: true,
  removeNodeProtocol: false,
  // The package that has this grammar holds a hundred others, which nobody should have to install.
  onSuccess: () => copyFile(KOTLIN, "dist/tree-sitter-kotlin.wasm"),
});

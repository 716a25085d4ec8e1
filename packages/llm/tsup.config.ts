import { defineConfig } from "tsup";

/** The openai client is bundled so that its web globals can be swapped for src/web-stand-ins.ts. */
export default defineConfig({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node22",
  clean: true,
  removeNodeProtocol: false,
  noExternal: ["openai"],
  inject: ["src/web-stand-ins.ts"],
});

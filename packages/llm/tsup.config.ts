import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

/** Only the client's `post` is used. Its typed endpoints are three quarters of its code, so each becomes an empty class. */
function withoutEndpoints(client: string): string {
  return readFileSync(client, "utf8")
    .replaceAll(/^import .* from "\.\/resources\/.*$|^OpenAI\.\w+ = (?!_a;)\w+;$/gm, "")
    .replaceAll(/new API\.\w+\(this\)/g, "undefined");
}

/** The openai client is bundled so that its web globals can be swapped for src/web-stand-ins.ts. */
export default defineConfig({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node22",
  clean: true,
  removeNodeProtocol: false,
  noExternal: ["openai"],
  inject: ["src/web-stand-ins.ts"],
  esbuildPlugins: [
    {
      name: "without-endpoints",
      setup: (build) =>
        build.onLoad({ filter: /openai\/client\.mjs$/ }, ({ path }) => ({ contents: withoutEndpoints(path) })),
    },
  ],
});

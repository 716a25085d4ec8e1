import { defineConfig } from "tsup";

/** Shared by the library packages. `tsc` writes the declarations, which tsup cannot do on TypeScript 7. */
export default defineConfig({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node22",
  clean: true,
  removeNodeProtocol: false,
});

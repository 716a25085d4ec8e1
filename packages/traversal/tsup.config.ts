import { defineConfig } from "tsup";

const shared = { format: "esm", target: "node22", removeNodeProtocol: false } as const;

export default defineConfig([
  { ...shared, entry: ["src/index.ts", "src/add-on.ts"] },
  // One file with nothing left to import, because it is all that the sandbox holds.
  {
    ...shared,
    entry: ["src/program/guest.ts"],
    noExternal: [/./],
    splitting: false,
    outExtension: () => ({ js: ".mjs" }),
  },
]);

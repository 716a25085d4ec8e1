import { copyFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { defineConfig } from "tsup";

/** What a user's own files may import with no node_modules beside them. */
const PROVIDED = [
  "@ancalagon/contracts",
  "@ancalagon/fs",
  "@ancalagon/inspect/audit",
  "@ancalagon/map/traversal",
  "@ancalagon/profiles",
  "@ancalagon/session",
  "@ancalagon/spawner",
  "@ancalagon/spawner-bullmq",
  "@ancalagon/tools",
  "@ancalagon/traversal",
  "valibot",
];

const fileOf = (specifier: string) => fileURLToPath(import.meta.resolve(specifier));

/** Everything but `dependencies` is bundled in, so the CLI installs from one tarball. */
export default defineConfig({
  entry: {
    cli: "src/main.ts",
    worker: fileOf("@ancalagon/worker/main"),
    "code-helper": fileOf("@ancalagon/tools-code/helper"),
    "view-helper": fileOf("@ancalagon/views/helper"),
    ...Object.fromEntries(PROVIDED.map((name) => [`provided/${name}`, fileOf(name)])),
  },
  format: "esm",
  target: "node22",
  clean: true,
  removeNodeProtocol: false,
  // BullMQ asks for these only to do without them, or for a client that it is not given.
  external: ["msgpackr-extract", "@valkey/valkey-glide"],
  minifyWhitespace: true,
  esbuildOptions(options) {
    options.lineLimit = 160;
  },
  async onSuccess() {
    // The traversals' sandbox holds this one file, so it must share no chunk with the rest.
    await copyFile(fileOf("@ancalagon/traversal/guest"), "dist/guest.mjs");
    await copyFile(fileOf("@ancalagon/graph/kotlin.wasm"), "dist/tree-sitter-kotlin.wasm");
  },
  // Bundled CommonJS code still calls `require` for Node's own modules. A chunk may have a `process` of its own.
  banner: { js: 'const require = globalThis.process.getBuiltinModule("module").createRequire(import.meta.url);' },
});

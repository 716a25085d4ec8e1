/** A module that gives each export of `name` only if the bundle uses it. */
function standIn(name) {
  const keys = Object.keys(process.getBuiltinModule(name));
  return [
    `const get = (key) => globalThis.process.getBuiltinModule("${name}")[key];`,
    `export default /* @__PURE__ */ globalThis.process.getBuiltinModule("${name}");`,
    ...keys.map((key, index) => `const _${index} = /* @__PURE__ */ get("${key}"); export { _${index} as ${key} };`),
  ].join("\n");
}

/** An esbuild plugin. To `import` one of Node's modules loads all that it exports lazily, such as node:fs's streams. */
export const plainBuiltIns = {
  name: "plain-built-ins",
  setup(build) {
    // Each importer gets a copy, or every built-in module would become a chunk of its own.
    build.onResolve({ filter: /^node:(fs|util|crypto|module|os)$/ }, ({ path, importer, kind }) =>
      kind === "import-statement" ? { path, suffix: `?${importer}`, namespace: "built-in" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "built-in" }, ({ path }) => ({ contents: standIn(path) }));
  },
};

// This package has these types, but its manifest does not name them.
declare module "highlightjs-cobol" {
  const grammar: import("highlight.js").LanguageFn;
  export default grammar;
}

// This package's own types describe a default export that its CommonJS code does not have.
declare module "graphology-communities-louvain" {
  export default function louvain(
    graph: import("graphology").UndirectedGraph,
    options: { readonly randomWalk: boolean },
  ): Record<string, number>;
}

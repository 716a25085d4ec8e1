import { enableCompileCache } from "node:module";

// The cache serves only what is loaded after it is on, hence a file of its own and a dynamic import.
enableCompileCache();
await import("./main.ts");

export * from "./syntax/index.ts";
export { codeTools, type CodeToolOptions } from "./tools.ts";

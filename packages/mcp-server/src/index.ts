export { serveTools } from "./serve.ts";
export type { ServeOptions } from "./served-tools.ts";

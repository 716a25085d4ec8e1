export { lineDiff } from "./line-diff.ts";

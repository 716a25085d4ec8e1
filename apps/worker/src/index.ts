export { HOST } from "./host.ts";

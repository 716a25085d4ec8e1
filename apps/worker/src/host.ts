import { fileURLToPath } from "node:url";
import { createHost, type Host } from "@ancalagon/runtime";
import { ADD_ONS } from "./add-ons.ts";

/** This machine and this installation, to pass to `@ancalagon/runtime`. */
export const HOST: Host = createHost({
  workerCommand: [process.execPath, fileURLToPath(new URL("worker.js", import.meta.url))],
  provider: import.meta.url,
  addOns: ADD_ONS,
});

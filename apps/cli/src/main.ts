import { fileURLToPath } from "node:url";
import { addSpare, dismissSpares } from "@ancalagon/spawner/spares";

// A run's first worker loads while this process does.
if (["run", "ask"].includes(process.argv[2] ?? ""))
  addSpare([process.execPath, fileURLToPath(new URL("worker.js", import.meta.url))], 1);
process.on("exit", dismissSpares);

await import("./execute.ts");

import { Console } from "node:console";
import { program } from "./cli.ts";
import { explainFailure } from "./output/exit.ts";
import { flush } from "./output/terminal.ts";

// Stdout is for results. What a user's module logs while it loads must not end up in one.
globalThis.console = new Console(process.stderr);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = explainFailure(error);
}
await flush();
// A user's module may have left a timer or a socket open.
process.exit();

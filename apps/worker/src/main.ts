import { runWorker } from "@ancalagon/runtime";
import { HOST } from "./host.ts";

const [taskDir, agent] = process.argv.slice(2);
if (taskDir === undefined || !/^\d+$/.test(agent ?? "")) {
  process.stderr.write("A supervisor starts this program, as: worker TASK_DIR AGENT\n");
  process.exit(2);
}

await runWorker(HOST, taskDir, Number(agent));
// A user's tool may have left a timer or a socket open, and the attempt is over all the same.
process.exit(0);

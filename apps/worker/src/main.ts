import { HandOff, parseJson } from "@ancalagon/contracts";
import { DISK, PurePath, readInput, redirectOutput, UNSHARED_DISK } from "@ancalagon/fs";
import { loadClient, runWorker } from "@ancalagon/runtime";
import { openTaskFolder } from "@ancalagon/store";
import { HOST } from "./host.ts";
import { startWatchdog } from "./watchdog.ts";

/** A worker that is started with no words is a spare. It gets ready, then waits for its supervisor's word or its end. */
async function awaitHandOff(): Promise<[string, string]> {
  const input = readInput();
  await loadClient();

  const parsed = parseJson(HandOff, await input);
  if (parsed.kind === "invalid") return process.exit(0);
  const { taskDir, agent, folder } = parsed.value;
  redirectOutput(openTaskFolder(DISK, PurePath.of(taskDir)).paths.stderr(agent));
  process.chdir(folder);
  return [taskDir, String(agent)];
}

const [taskDir = "", agent = ""] = process.argv.length > 2 ? process.argv.slice(2) : await awaitHandOff();
if (!/^\d+$/.test(agent)) {
  process.stderr.write("A supervisor starts this program, as: worker TASK_DIR AGENT\n");
  process.exit(2);
}

startWatchdog(PurePath.of(taskDir), Number(agent));
await runWorker({ ...HOST, fs: UNSHARED_DISK }, taskDir, Number(agent));
// A user's tool may have left a timer or a socket open, and the attempt is over all the same.
process.exit(0);

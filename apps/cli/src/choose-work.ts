import { errorMessage, type PathLike } from "@ancalagon/fs";
import {
  chooseRun,
  findUnfinishedFollowUp,
  findWaitingRun,
  formatRunCommand,
  shortenPath,
  type ProjectOptions,
  type RunChoice,
} from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { tell } from "./output/terminal.ts";

/**
 * Returns the run that is meant or, since a run with an answer has no work left, its follow-up if that is unfinished. One that has
 * failed or is damaged would hide that answer for good, so it is only named, unless it is `toSteer`.
 */
export async function chooseWork(choice: RunChoice, toSteer = false): Promise<{ runDir: PathLike }> {
  const dir = chooseRun(HOST, choice);
  const followUp = await findUnfinishedFollowUp(HOST, dir).catch((error: unknown) => {
    if (toSteer) throw error;
    tell(`Its latest follow-up cannot be opened: ${errorMessage(error)}`);
  });
  if (!followUp) return { runDir: dir };
  if (followUp.hasFailed && !toSteer) {
    tell(`Its latest follow-up, ${shortenPath(followUp.dir)}, has failed.`);
    return { runDir: dir };
  }
  tell(`${shortenPath(dir)} has its answer, so this is about its unfinished ${followUp.dir.name}.`);
  return { runDir: followUp.dir };
}

/** Returns the run to continue, or the folder to start one in. A run that waits is never passed over without a word. */
export async function chooseRunDir(flags: ProjectOptions & RunChoice): Promise<PathLike | undefined> {
  if (flags.runDir !== undefined) return flags.goal === undefined ? (await chooseWork(flags)).runDir : flags.runDir;
  const waiting = await findWaitingRun(HOST, flags);
  if (!waiting) return undefined;
  const { dir, state, isMeant } = waiting;
  const name = shortenPath(dir);
  if (isMeant) tell(`Going on with ${name}, which you have steered. To start another run, give a new --run-dir.`);
  else {
    const what = state === "steered" ? "has been steered, and waits to go on" : "still waits for you";
    tell(
      `Passing over ${name}, which ${what}. To go on with that run instead:`,
      `  ${formatRunCommand({ dir }, "run")}`,
    );
  }
  return isMeant ? dir : undefined;
}

import { ANSWERED, head, isAmong, ROOT, TASK_PREFIX, toJson } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import {
  nameSideRun,
  chooseInvestigator,
  chooseRun,
  createSideRun,
  describeCaveats,
  findFollowedRun,
  findTask,
  findUnfinishedFollowUp,
  FOLLOW_UP,
  formatRunCommand,
  isInvestigator,
  listSideRuns,
  lookAtRun,
  openRun,
  openSideProject,
  readCaveats,
  readOutcome,
  readRootStatus,
  retryTask,
  shortenPath,
  UsageError,
  type Host,
  type Run,
  type RunChoice,
} from "@ancalagon/runtime";
import type { RunFolder } from "@ancalagon/store";
import { forkRun } from "./fork/fork.ts";

export interface FollowUpOptions extends RunChoice {
  /** The default is the earlier run's. */
  readonly model?: string;
}

export interface FollowUp {
  /** This is the follow-up's own run, which `runToRest` continues. */
  readonly dir: PurePath;
  /** The follow-up before this one had another question, and has no answer. */
  readonly passedOver?: PurePath;
}

/** The earlier answer is kept among the outputs of the follow-up's root, where its tools can read it and none can cite it. */
const EARLIER_ANSWER = "0-earlier-answer.json";

/** The model is given so many characters of the earlier answer at once. */
const SHOWN_AT_ONCE = 4000;
const LONGEST_TEXT = 300;

const hasAnswer = async (run: Run) => isAmong(ANSWERED, await readRootStatus(run));

/** Returns the root's answer as JSON of many lines. One that came as a file stays as it was written. */
async function readAnswerText(run: Run): Promise<string> {
  const outcome = readOutcome(run, await findTask(run, ROOT));
  if ("file" in outcome && outcome.file) return run.host.fs.readText(run.folder.task(ROOT).dir.join(outcome.file));
  return toJson(("value" in outcome ? outcome.value : undefined) ?? { text: outcome.summary }, 1);
}

/** Shortens each list and text in a long answer, so that a model sees its keys. */
function outline(answer: string): string {
  const shorten = (_: string, value: unknown) => {
    if (Array.isArray(value) && value.length > 1) return [value[0] as unknown, `…${value.length - 1} more`];
    return typeof value === "string" && value.length > LONGEST_TEXT ? `${head(value, LONGEST_TEXT)}…` : value;
  };
  return head(JSON.stringify(JSON.parse(answer), shorten), SHOWN_AT_ONCE);
}

/** Starts the investigator afresh on a run's roots, with that run's answer to look things up in. */
async function startInvestigator(earlier: Run, question: string, model: string | undefined): Promise<PurePath> {
  const { brief, config, base } = earlier.stored;
  const { max_depth: _, max_model_calls, max_total_tokens, ...limits } = config.limits;
  // Where no config file set these two, a command fitted them to its own work.
  const caps = base.file === undefined ? {} : { max_model_calls, max_total_tokens };
  const investigator = chooseInvestigator();
  await using project = openSideProject(earlier, { ...investigator, limits: { ...limits, ...caps } }, { model });
  const text = await readAnswerText(earlier);
  const file = `${TASK_PREFIX}tools/${EARLIER_ANSWER}`;
  const input = {
    about: `The question follows an earlier run over the same files. Its whole answer is in ${file}, for query_json, ripgrep and read_file. That is a model's word and no evidence, so check it, and cite the files themselves.`,
    earlier_goal: head(brief.goal, SHOWN_AT_ONCE),
    caveats: describeCaveats(await readCaveats(earlier)),
    ...(text.length > SHOWN_AT_ONCE ? { outline_of_earlier_answer: outline(text) } : { earlier_answer: text }),
  };
  const prepare = ({ fs, task }: RunFolder) => fs.write(task(ROOT).paths.outputs.join(EARLIER_ANSWER), text);
  const root = { role: investigator.run.role, goal: question, input };
  return await createSideRun(earlier, { kind: FOLLOW_UP, project, brief: root, prepare });
}

/** The investigator's conversation is forked at its end, with the question added to it. */
async function continueInvestigator(earlier: Run, question: string, model: string | undefined): Promise<PurePath> {
  const { host, folder } = earlier;
  const runDir = nameSideRun(host, findFollowedRun(host, folder.dir), FOLLOW_UP);
  const at = folder.task(ROOT).transcript.read().length;
  return (await forkRun(host, { from: folder.dir, at, runDir, model, question })).dir;
}

async function findLatestAnswer(host: Host, dir: PurePath): Promise<PurePath> {
  for (const runDir of listSideRuns(host, dir, FOLLOW_UP).toReversed())
    if (await lookAtRun(host, { runDir }, hasAnswer)) return runDir;
  return dir;
}

/**
 * Makes the run that answers a follow-up question, inside the folder of the finished run that is meant. It goes on from that
 * run's latest follow-up, unless one is named. If the same question was left unfinished or failed, this returns that run.
 */
export async function prepareFollowUp(host: Host, question: string, options: FollowUpOptions = {}): Promise<FollowUp> {
  const named = chooseRun(host, options);
  const open = await findUnfinishedFollowUp(host, findFollowedRun(host, named));
  if (open?.question === question) {
    if (open.hasFailed) {
      await using failed = await openRun(host, { runDir: open.dir });
      await retryTask(failed, await findTask(failed, ROOT));
    }
    return { dir: open.dir };
  }

  return lookAtRun(host, { runDir: await findLatestAnswer(host, named) }, async (earlier) => {
    const { folder, stored } = earlier;
    if (!(await hasAnswer(earlier))) {
      const next = formatRunCommand(folder, "status");
      throw new UsageError(`${shortenPath(folder.dir)} has no answer to follow up. To see what is next:\n  ${next}`);
    }
    const isConversation = isInvestigator(folder.task(ROOT).spec.read().role, stored.base.file);
    const dir = await (isConversation ? continueInvestigator : startInvestigator)(earlier, question, options.model);
    return { dir, passedOver: open?.dir };
  });
}

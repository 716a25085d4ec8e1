import { ANSWERED, isAmong, isRecord, ROOT, type Status } from "@ancalagon/contracts";
import {
  findTask,
  readAnswer,
  readCaveats,
  readOutcome,
  shortenPath,
  UsageError,
  type Caveats,
  type Run,
} from "@ancalagon/runtime";
import { refuseIfTooDeep } from "./depth.ts";
import { verifyRun, type VerifiedCitation, type VerifyOptions } from "./verify.ts";

/** The root's answer. One that came as a file is that file's content. */
export interface BareAnswer {
  readonly status: Status;
  /** What the model said of an answer that came as a file. */
  readonly summary?: string;
  readonly value: unknown;
}

export interface Answer extends BareAnswer {
  readonly caveats: Caveats;
}

/** An outcome's own summary is cut short, so the whole one is taken from the arguments of the submit. */
function readSummary({ summary, value }: { summary: string; value?: unknown }): string {
  return isRecord(value) && typeof value.summary === "string" ? value.summary : summary;
}

/** Undefined while the root has not answered. */
export async function answerIn(run: Run): Promise<BareAnswer | undefined> {
  const root = await findTask(run, ROOT);
  if (!isAmong(ANSWERED, root.status)) return undefined;
  const value = readAnswer(run, root) ?? { text: root.summary };
  refuseIfTooDeep(run, "The answer", value);
  const outcome = readOutcome(run, root);
  const summary = "file" in outcome && outcome.file !== undefined ? readSummary(outcome) : undefined;
  return { status: root.status, summary, value };
}

/** As `answerIn`, but adds the caveats, and refuses a run that has none. */
export async function requireAnswer(run: Run): Promise<Answer> {
  const answer = await answerIn(run);
  if (answer) return { caveats: await readCaveats(run), ...answer };
  const { status } = await findTask(run, ROOT);
  throw new UsageError(
    `${shortenPath(run.folder.dir)} has no answer: its root is ${status}. \`ancalagon status\` says what is next.`,
  );
}

/** The answer's citations as `verify` finds them. Undefined for a run that has been moved away from its files. */
export async function citationsIn(run: Run, options: VerifyOptions): Promise<VerifiedCitation[] | undefined> {
  try {
    return await verifyRun(run, options);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

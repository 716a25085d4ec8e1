import { ANSWERED, isAmong, ROOT, type Status } from "@ancalagon/contracts";
import {
  answerOf,
  findTask,
  UsageError,
  nearby,
  verifyRun,
  type Run,
  type Verified,
  type VerifyOptions,
} from "@ancalagon/runtime";
import { readCaveats, type Caveats } from "./caveats.ts";

/** The root's answer. One that came as a file is that file's content. */
export interface Answer {
  readonly caveats: Caveats;
  readonly status: Status;
  readonly value: unknown;
}

/** Undefined while the root has not answered. */
export async function answerIn(run: Run): Promise<Answer | undefined> {
  const root = await findTask(run, ROOT);
  if (!isAmong(ANSWERED, root.status)) return undefined;
  return { caveats: await readCaveats(run), status: root.status, value: answerOf(run, root) ?? { text: root.summary } };
}

/** As `answerIn`, but refuses a run that has none. */
export async function requireAnswer(run: Run): Promise<Answer> {
  const answer = await answerIn(run);
  if (answer) return answer;
  const { status } = await findTask(run, ROOT);
  throw new UsageError(
    `${nearby(run.dir)} has no answer: its root is ${status}. \`ancalagon status\` says what is next.`,
  );
}

/** The answer's citations as `verify` finds them. Undefined for a run that has been moved away from its files. */
export async function citationsIn(run: Run, options: VerifyOptions): Promise<Verified[] | undefined> {
  try {
    return await verifyRun(run, options);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

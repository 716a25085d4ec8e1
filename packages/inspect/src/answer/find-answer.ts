import { ANSWERED, isAmong, isRecord, ROOT, type Status } from "@ancalagon/contracts";
import {
  findTask,
  isRounded,
  readAnswer,
  readCaveats,
  readOutcome,
  shortenPath,
  UsageError,
  type Caveats,
  type Run,
} from "@ancalagon/runtime";
import { refuseIfTooDeep } from "../depth.ts";

/** The root's answer. For one that came as a file, `value` is the file's content. */
export interface RootAnswer {
  readonly status: Status;
  /** What the model said of an answer that came as a file. */
  readonly summary?: string;
  readonly value: unknown;
}

export type AnswerWithCaveats = RootAnswer & { readonly caveats: Caveats };

/** A file can hold a number that parsing would round, such as a long account number. It is kept as raw JSON. */
function keepDigits(_key: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  return typeof value === "number" && source.length > 15 && isRounded(value, source) ? JSON.rawJSON(source) : value;
}

/** Returns undefined while the root has not answered. */
export async function findAnswer(run: Run): Promise<RootAnswer | undefined> {
  const root = await findTask(run, ROOT);
  if (!isAmong(ANSWERED, root.status)) return undefined;
  const answer = { status: root.status, value: readAnswer(run, root) ?? { text: root.summary } };
  refuseIfTooDeep(run, "The answer", answer.value);
  const outcome = readOutcome(run, root);
  if (!("file" in outcome) || outcome.file === undefined) return answer;
  // An outcome's own summary is cut short, so the whole one is taken from the arguments of the submit.
  const whole = isRecord(outcome.value) ? outcome.value.summary : undefined;
  // The file is parsed again only now, because a reviver would overflow the stack on one that is too deep.
  const { fs, dir } = run.folder.task(ROOT);
  const value: unknown = JSON.parse(fs.readText(dir.join(outcome.file)), keepDigits);
  return { ...answer, value: value ?? answer.value, summary: typeof whole === "string" ? whole : outcome.summary };
}

/** Returns the root's answer with its caveats, and refuses a run that has not answered. */
export async function requireAnswer(run: Run): Promise<AnswerWithCaveats> {
  const answer = await findAnswer(run);
  if (answer) return { caveats: await readCaveats(run), ...answer };
  const { status } = await findTask(run, ROOT);
  const advice = "`ancalagon status` says what is next.";
  throw new UsageError(`${shortenPath(run.folder.dir)} has no answer: its root is ${status}. ${advice}`);
}

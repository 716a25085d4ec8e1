import { checkEvidence, findEvidence, type Workspace } from "@ancalagon/tools";

const FIELDS = ["path", "start_line", "end_line", "offset", "length", "encoding", "quote"];

/** Checks those citations of an answer that pass a test. Each finding has the `value` that it is about, within the answer. */
export async function checkSomeQuotes(
  answer: unknown,
  workspace: Workspace,
  passes: (cited: Readonly<Record<string, unknown>>) => boolean,
) {
  const cited = findEvidence(answer).filter(({ value }) => passes(value));
  // A citation may hold others, which must not be found a second time.
  const bare = cited.map(({ value }) => Object.fromEntries(FIELDS.map((key) => [key, value[key]])));
  const checked = await checkEvidence(bare, workspace);
  return checked.map((finding, index) => ({ ...finding, ...cited[index] }));
}

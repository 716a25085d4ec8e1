import { AnswerEdit, openJournal, taskFiles } from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";

/** What an answer file holds after `edits`. Undefined when there is none. */
export function answerAfter(edits: readonly AnswerEdit[]): string | undefined {
  return edits.reduce<string | undefined>(
    (old = "", { head, text, tail }) =>
      text === undefined ? undefined : old.slice(0, head) + text + old.slice(old.length - tail),
    undefined,
  );
}

function editBetween(old: string, now: string): Omit<AnswerEdit, "effect"> {
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return { head, text: now.slice(head, now.length - tail), tail };
}

/** Gives the function that logs what a call did to a task's answer file, so that a fork can have the file as it was. */
export function openAnswerLog(fs: FileSystem, dir: PurePath): (effect: string) => void {
  const { answer, answerEdits } = taskFiles(dir);
  const journal = openJournal(fs, answerEdits, AnswerEdit);
  let known = answerAfter(journal.records);
  return (effect) => {
    const now = fs.stat(answer).kind === "file" ? fs.readBytes(answer).toString() : undefined;
    if (now === known) return;
    journal.append({ effect, ...(now === undefined ? { head: 0, tail: 0 } : editBetween(known ?? "", now)) });
    known = now;
  };
}

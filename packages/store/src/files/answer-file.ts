import { AnswerEdit } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import * as v from "valibot";
import { declareJournal } from "../journal.ts";
import { declareJson, type Rewound } from "../stored-file.ts";
import type { TaskCut } from "../task-cut.ts";

/** Returns what an answer file holds after `edits`, or undefined if they leave none. */
function applyEdits(edits: readonly AnswerEdit[]): string | undefined {
  return edits.reduce<string | undefined>(
    (old = "", { head, text, tail }) =>
      text === undefined ? undefined : old.slice(0, head) + text + old.slice(old.length - tail),
    undefined,
  );
}

function findEdit(old: string, now: string): Omit<AnswerEdit, "effect"> {
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return { head, text: now.slice(head, now.length - tail), tail };
}

/** A call that the cut leaves open counts as made, as it does in the ledger. */
const keepEdits = (edits: readonly AnswerEdit[], cut: TaskCut) =>
  edits.filter(({ effect }) => (cut.calls.get(effect) ?? "made later") !== "made later");

/** Declares answer.json with the log of what each call did to it, by which it can be rewound. */
export function declareAnswerFile(fs: FileSystem, path: PurePath, logPath: PurePath) {
  const log = declareJournal(fs, logPath, { schema: AnswerEdit, keep: keepEdits });
  return {
    ...declareJson(fs, path, { schema: v.unknown() }),

    /** Returns the function that the task's one writer calls after each call that may have changed the file. */
    openLog(): (effect: string) => void {
      const journal = log.open();
      let known = applyEdits(journal.records);
      return (effect) => {
        const now = fs.stat(path).kind === "file" ? fs.readBytes(path).toString() : undefined;
        if (now === known) return;
        journal.append({ effect, ...(now === undefined ? { head: 0, tail: 0 } : findEdit(known ?? "", now)) });
        known = now;
      };
    },

    rewind(cut: TaskCut): Rewound[] {
      const edits = log.read();
      const kept = keepEdits(edits, cut);
      return kept.length === edits.length ? [] : [{ path, content: applyEdits(kept) }, ...log.rewind(cut)];
    },
  };
}

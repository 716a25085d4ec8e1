import type { PurePath } from "@ancalagon/fs";

/** A result that an answer is, or rests on. It has a `gap` if it is less than complete. */
export interface AnswerBasis {
  readonly task: string;
  readonly gap?: {
    /** What a message calls such a result, as in "partial answer". */
    readonly noun: string;
    /** Says on one line what the result leaves out. */
    readonly description: string;
    /** Returns the folder to give `--reuse`, if a rerun could fill the gap. */
    findReusable?(): PurePath | undefined;
  };
}

/** How an add-on judges the results of its own kind of task. */
export interface GapRules {
  /** Returns the bases of a task of that kind, in place of those below it, or undefined for a task of any other kind. */
  readOwn(task: string): readonly AnswerBasis[] | undefined;
  /** Returns what really reaches a task from its `children`, given the bases of their answers. */
  revise(children: readonly string[], below: readonly AnswerBasis[]): readonly AnswerBasis[];
}

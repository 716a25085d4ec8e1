import { formatCount, listSome, ViewRefusal } from "@ancalagon/contracts";
import type { Misread } from "../file-content.ts";

/** A tool left this path out of its work. Paths with the same `why` are reported together. */
export interface Skipped {
  /** A path is "passed over" by a rule of the tool's, and "unread" if the tool wanted it and failed. */
  readonly kind: "excluded" | "passed over" | "unread";
  readonly path: string;
  readonly why: string;
  /** This is set if it is a view that lacks the path, or a part of it. */
  readonly byView?: true;
}

/** Returns the `why` for a path that could not be read. */
export const explainUnread = (error: unknown) => (error instanceof ViewRefusal ? `as ${error.why}` : "unreadable");

/** Returns one bracketed line for each reason. Excluded paths are counted and never named. */
export function describeSkipped(skipped: readonly Skipped[]): string[] {
  return [...Map.groupBy(skipped, ({ why }) => why)].map(([why, group]) =>
    group.some(({ kind }) => kind === "excluded")
      ? `[Skipped ${formatCount(group.length, "excluded path")}.]`
      : `[Skipped, ${why}: ${listSome(group.map(({ path }) => path))}]`,
  );
}

/** Returns one bracketed line for each encoding, which names the files that are not valid in it. */
export function describeMisread(files: readonly Misread[]): string[] {
  return [...Map.groupBy(files, ({ encoding }) => encoding)].map(([encoding, group]) => {
    const names = listSome([...new Set(group.map(({ path }) => path))]);
    return `[Not valid ${encoding}, so text may be missed or misread without the right \`encoding\`: ${names}.]`;
  });
}

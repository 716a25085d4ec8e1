import type { PurePath } from "@ancalagon/fs";

/** What a confined command may do at a real path and below it, until a deeper mount says otherwise. */
export interface Mount {
  /** On Linux an `exact` one is mounted by its descriptor, so that no link can take its place meanwhile. */
  readonly path: PurePath;
  readonly access: "read" | "write" | "none";
  readonly isFolder: boolean;
}

/** A link that leads into a mount from outside the mounts. */
export interface Link {
  readonly path: PurePath;
  readonly target: PurePath;
}

/** All of this machine that a confined command sees, beside the system's programs. */
export interface VisibleFiles {
  readonly mounts: readonly Mount[];
  readonly links?: readonly Link[];
  /** Linux only: small files that exist in the sandbox alone, by their paths there. */
  readonly files?: Readonly<Record<string, string>>;
  /** False takes away the private folder for temporary files, on Linux. */
  readonly scratch?: boolean;
}

/** Sorts outer folders first, so that each mount overrides those that hold it. */
export function sortOuterFirst(mounts: readonly Mount[]): readonly Mount[] {
  return mounts.toSorted((a, b) => a.path.text.length - b.path.text.length);
}

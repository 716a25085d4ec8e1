import type { Place, Workspace } from "../workspace/workspace.ts";
import { bytesOf } from "./file-content.ts";
import { codecOfBytes } from "./codec.ts";
import { someOf } from "./search/select-files.ts";

/** A file that holds bytes with no meaning in the encoding that it was read in. */
export interface Misread {
  readonly path: string;
  readonly encoding: string;
}

/** Reads a whole file as `codecOf` decides. A tool must pass `misread` on to the model, with `describeMisread`. */
export async function decodeFile(
  workspace: Workspace,
  place: Place,
  encoding?: string | null,
): Promise<{ text: string; misread: Misread[] }> {
  const bytes = bytesOf(workspace, place);
  const codec = await codecOfBytes(bytes, encoding ?? place.encoding);
  return {
    text: codec.decode(bytes),
    misread: codec.isValid(bytes) ? [] : [{ path: place.shown, encoding: codec.name }],
  };
}

/** One bracketed line for each encoding, which names the files that are not valid in it. */
export function describeMisread(files: readonly Misread[]): string[] {
  return [...Map.groupBy(files, ({ encoding }) => encoding)].map(([encoding, group]) => {
    const names = someOf([...new Set(group.map(({ path }) => path))]);
    return `[Not valid ${encoding}, so text may be missed or misread without the right \`encoding\`: ${names}.]`;
  });
}

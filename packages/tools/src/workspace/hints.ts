// These suggest what a model may have meant by a path that leads to nothing, or to the wrong kind of thing.
import { isViewTop, locateViewed, VIEW_MARK, type ViewFileSystem } from "@ancalagon/contracts";
import { tryTo, type PurePath } from "@ancalagon/fs";

interface Place {
  readonly shown: string;
  readonly real: PurePath;
}

export interface HintSource {
  readonly fs: ViewFileSystem;
  readonly base: PurePath;
  /** Returns where a path leads, if it may be read. */
  readonly find: (path: string, last?: "keep link") => Place | undefined;
}

const MOST_NAMESAKES = 5;

/** If a path takes a file for a folder, this says whether that file has a view. */
export function hintAtView({ fs, base, find }: HintSource, { shown }: Place): string {
  for (let path = base.join(shown); !path.equals(path.parent); path = path.parent) {
    const isMarked = isViewTop(path);
    const file = find((isMarked ? locateViewed(path) : path).text);
    if (!file) break;
    if (tryTo(() => fs.stat(file.real).kind) !== "file") continue;
    const hasView = fs.describeView(file.real) !== undefined;
    if (hasView === isMarked) break;
    return hasView
      ? ` To look inside ${file.shown}, use its view, the folder ${file.shown}${VIEW_MARK}`
      : ` ${file.shown} has no view.`;
  }
  return "";
}

/** Names what differs from a missing path only in letter case or extension, as a copybook or an import often does. */
export function hintAtNamesakes({ fs, find }: HintSource, { shown, real }: Place): string {
  if (fs.stat(real.parent).kind !== "folder") return "";
  const getStem = (name: string) => name.toLowerCase().replace(/(?<=.)\.[^.]*$/, "");
  const others = fs
    .list(real.parent)
    .filter(({ name }) => name !== real.name && getStem(name) === getStem(real.name))
    .flatMap(
      ({ name }) =>
        find(
          shown.replace(/[^/]*$/, () => name),
          "keep link",
        ) ?? [],
    )
    .map((other) => other.shown + (fs.describeView(other.real) ? ` (with the view ${other.shown}${VIEW_MARK})` : ""));
  return others.length > 0 ? ` These do: ${others.slice(0, MOST_NAMESAKES).join(", ")}.` : "";
}

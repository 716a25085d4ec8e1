import { listViewTops, locateView, locateViewed, type PrepareOptions, type ViewFileSystem } from "@ancalagon/contracts";
import { DISK, tryTo, type FileSystem, type PurePath } from "@ancalagon/fs";
import { nameInside, ViewFinder, type FinderOptions } from "./find-view.ts";
import { makeViews, needsConverter } from "./make-many.ts";
import { recognise } from "./recognise.ts";

/** Returns `fs` with views added. */
export function addViews(fs: FileSystem, options: FinderOptions): Omit<ViewFileSystem, "isCache"> {
  const finder = new ViewFinder(fs, options);

  const findSource = (path: PurePath) => finder.findSource(path);

  /** Returns where a file's bytes are. */
  function open(path: PurePath): [FileSystem, PurePath] {
    const place = finder.find(path);
    return place ? [DISK, place.view.open(nameInside(place, path))] : [fs, path];
  }

  /** A link to a file has that file's view. Nothing in a view is a link. */
  function realPath(path: PurePath): PurePath {
    for (const top of listViewTops(path)) {
      const real = fs.realPath(top);
      if (real.name !== top.name || fs.stat(real).kind !== "missing") continue;
      const linked = tryTo(() => locateView(fs.realPath(locateViewed(top))));
      if (linked && findSource(linked)) return linked.join(path.relativeTo(top));
    }
    return fs.realPath(path);
  }

  async function prepare(paths: readonly PurePath[], given: PrepareOptions = {}): Promise<readonly PurePath[]> {
    // A file that is being written has a new view at each look, so no place is tried twice.
    const tried = new Set<string>();
    for (let left = paths; ;) {
      const waiting = left.flatMap((path) => {
        const place = tryTo(() => finder.find(path, needsConverter));
        return place && needsConverter(place.view) ? { path, ...place } : [];
      });
      if (performance.now() >= (given.deadline ?? Infinity)) return waiting.map(({ path }) => path);
      const untried = waiting.filter(({ top }) => !tried.has(top.text));
      if (untried.length === 0) return [];
      for (const { top } of untried) tried.add(top.text);
      await makeViews([...new Set(untried.map(({ view }) => view))], given);
      // The paths may go on into further views.
      left = untried.map(({ path }) => path);
    }
  }

  return {
    ...fs,
    findSource,
    realPath,
    prepare,
    describeView(file, start) {
      if (start && !recognise(options.formats, file.name, (length) => start.subarray(0, length))) return undefined;
      return tryTo(() => finder.findFormat(locateView(file))?.holds);
    },
    readRemarks(folder) {
      const place = finder.find(folder);
      return place?.view.readRemarks(nameInside(place, folder));
    },
    stat(path) {
      const place = finder.find(path);
      return place ? place.view.stat(nameInside(place, path)) : fs.stat(path);
    },
    list(folder) {
      const place = finder.find(folder);
      return place ? place.view.list(nameInside(place, folder)) : fs.list(folder);
    },
    readText(path) {
      const [holder, content] = open(path);
      return holder.readText(content);
    },
    readBytes(path, range) {
      const [holder, content] = open(path);
      return holder.readBytes(content, range);
    },
    stream(path) {
      const [holder, content] = open(path);
      return holder.stream(content);
    },
  };
}

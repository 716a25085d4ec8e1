import { listViewTops, locateViewed } from "@ancalagon/contracts";
import { DISK, tryTo, type Entry, type FileSystem, type PurePath } from "@ancalagon/fs";
import { findFamily, recognise } from "./recognise.ts";
import { isSettled, stampFile, type SourceFile } from "./source-file.ts";
import { View, type KnownFormat } from "./view.ts";

/** A path lies in this view, whose top is at `top`. */
export interface Place {
  readonly view: View;
  readonly top: PurePath;
}

export interface FinderOptions {
  readonly formats: readonly KnownFormat[];
  readonly findCache: () => PurePath;
  readonly isExcluded: (path: PurePath) => boolean;
}

/** Returns a path as its view knows it. */
export const nameInside = ({ top }: Place, path: PurePath) => path.text.slice(top.text.length + 1).normalize();

/** The listings of a view stay the same, so each is sorted into families only once. */
const families = new WeakMap<readonly Entry[], Map<string, Entry[]>>();

function listFamily(entries: readonly Entry[], name: string): readonly Entry[] {
  const groups = families.get(entries) ?? Map.groupBy(entries, (entry) => findFamily(entry.name));
  families.set(entries, groups);
  return groups.get(findFamily(name)) ?? [];
}

/** This finds the view that a path lies in. A real file or a member that has the name of a view wins over it. */
export class ViewFinder {
  readonly #fs: FileSystem;
  readonly #options: FinderOptions;
  /** These are the formats of real files, by their stamps. */
  readonly #formats = new Map<string, KnownFormat | undefined>();
  /** These are the views of real files, each with a stamp of the files that it was made from. */
  readonly #known = new Map<string, { readonly stamp: string; readonly view: View }>();

  constructor(fs: FileSystem, options: FinderOptions) {
    this.#fs = fs;
    this.#options = options;
  }

  /** Returns the innermost view on a path. It makes the views around that, unless it is to stop at one that `stopsAt`. */
  find(path: PurePath, stopsAt: (view: View) => boolean = () => false): Place | undefined {
    let place: Place | undefined;
    for (const top of listViewTops(path)) {
      if (place && stopsAt(place.view)) break;
      const view = place ? this.#findNested(place, top) : tryTo(() => this.#findOutermost(top.exact));
      if (view) place = { view, top };
    }
    return place;
  }

  /** Returns the real file that a path is derived from. */
  findSource(path: PurePath): PurePath | undefined {
    const top = listViewTops(path).find((one) => tryTo(() => this.#openReal(one.exact, true)));
    return top && locateViewed(top);
  }

  /** Returns the format of a file, unless something else has the name that its view would have. */
  findFormat(top: PurePath): KnownFormat | undefined {
    const place = this.find(top.parent);
    return place ? this.#findMemberFormat(place, top) : this.#openReal(top.exact, false)?.format;
  }

  #describeReal(path: PurePath): SourceFile {
    return { name: path.name, stat: this.#fs.stat(path), open: () => ({ fs: this.#fs, path }) };
  }

  /** Returns the real file whose view is at `top`, with its format. That is worth remembering if the view `isUsed`. */
  #openReal(top: PurePath, isUsed: boolean): { file: SourceFile; format: KnownFormat } | undefined {
    if (this.#fs.stat(top).kind !== "missing") return undefined;
    const path = locateViewed(top);
    const file = this.#describeReal(path);
    if (file.stat.kind !== "file") return undefined;
    const key = `${stampFile(file.stat)} ${file.name}`;
    const read = (length: number) => this.#fs.readBytes(path, { offset: 0, length });
    const format = this.#formats.has(key) ? this.#formats.get(key) : recognise(this.#options.formats, file.name, read);
    if (isUsed && isSettled(file.stat)) this.#formats.set(key, format);
    return format && { file, format };
  }

  /** A format of the user's own goes by the name alone, and is not applied to what it made itself. */
  #findMemberFormat(place: Place, top: PurePath): KnownFormat | undefined {
    const [{ view }, file] = [place, locateViewed(top)];
    const builtIn = view.has(nameInside(place, top)) ? undefined : view.findFormatName(nameInside(place, file));
    if (builtIn === undefined) return undefined;
    const name = file.name.toLowerCase();
    return this.#options.formats.find((format) =>
      format.takesName ? format !== view.format && format.takesName(name) : format.name === builtIn,
    );
  }

  /** Lists the files beside `file` that its format needs. */
  #listCompanions({ needs }: KnownFormat, file: PurePath, list: () => readonly Entry[]): PurePath[] {
    if (!needs) return [];
    const own = file.name;
    return listFamily(list(), own)
      .filter(({ name, kind }) => kind === "file" && needs(own, name))
      .map(({ name }) => file.parent.join(name))
      .filter((path) => !this.#options.isExcluded(path));
  }

  #findOutermost(top: PurePath): View | undefined {
    const { file, format } = this.#openReal(top, true) ?? {};
    if (!file || !format) return undefined;
    const beside = this.#listCompanions(format, locateViewed(top), () => this.#fs.list(top.parent));
    const companions = beside.map((path) => this.#describeReal(path));
    const stats = [file, ...companions].map(({ stat }) => stat);
    const [known, stamp] = [this.#known.get(top.text), stats.map(stampFile).join()];
    if (known?.stamp === stamp) return known.view;
    const view = new View({ format, file, companions, findCache: this.#options.findCache });
    if (stats.every(isSettled)) this.#known.set(top.text, { stamp, view });
    return view;
  }

  #findNested(place: Place, top: PurePath): View | undefined {
    const { view: outer } = place;
    const [inner, path] = [nameInside(place, top), locateViewed(top)];
    const known = outer.nested.get(inner);
    const format = known ? undefined : this.#findMemberFormat(place, top);
    if (!format) return known;

    function describe(member: PurePath): SourceFile {
      const name = nameInside(place, member);
      return {
        name: member.name.normalize(),
        stat: outer.stat(name),
        open: () => ({ fs: DISK, path: outer.open(name) }),
      };
    }
    const companions = this.#listCompanions(format, path, () => outer.list(nameInside(place, top.parent))).map(
      describe,
    );
    const view = new View({ format, file: describe(path), companions, outer, findCache: this.#options.findCache });
    outer.nested.set(inner, view);
    return view;
  }
}

import { listViewTops, locateViewed } from "@ancalagon/contracts";
import { DISK, tryTo, type FileSystem, type PurePath } from "@ancalagon/fs";
import { recognise } from "./recognise.ts";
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

/** This finds the view that a path lies in. A real file or a member that has the name of a view wins over it. */
export class ViewFinder {
  readonly #fs: FileSystem;
  readonly #options: FinderOptions;
  /** These are the views of real files, each with a stamp of the files that it was made from. */
  readonly #known = new Map<string, { readonly stamp: string; readonly view: View | undefined }>();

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

  /** Returns the format of a file, unless something else has the name that its view would have. */
  findFormat(top: PurePath): KnownFormat | undefined {
    const place = this.find(top.parent);
    if (place) return this.#findNested(place, top)?.format;
    const file = this.#openReal(top.exact);
    return file && this.#recognise(file);
  }

  #recognise(file: SourceFile): KnownFormat | undefined {
    const { fs, path } = file.open();
    return recognise(this.#options.formats, file.name, (length) => fs.readBytes(path, { offset: 0, length }));
  }

  #describeReal(path: PurePath): SourceFile {
    return { name: path.name, stat: this.#fs.stat(path), open: () => ({ fs: this.#fs, path }) };
  }

  #openReal(top: PurePath): SourceFile | undefined {
    if (this.#fs.stat(top).kind !== "missing") return undefined;
    const file = this.#describeReal(locateViewed(top));
    return file.stat.kind === "file" ? file : undefined;
  }

  /** Lists the files beside `file` that its format needs. */
  #listCompanions({ needs }: KnownFormat, file: PurePath, list: () => ReturnType<FileSystem["list"]>): PurePath[] {
    if (!needs) return [];
    const own = file.name;
    return list()
      .filter(({ name, kind }) => kind === "file" && needs(own, name))
      .map(({ name }) => file.parent.join(name))
      .filter((path) => !this.#options.isExcluded(path));
  }

  #findOutermost(top: PurePath): View | undefined {
    const file = this.#openReal(top);
    if (!file) return undefined;
    const known = this.#known.get(top.text);
    const isSame = known?.stamp.startsWith(`${stampFile(file.stat)};`);
    const format = isSame ? known?.view?.format : this.#recognise(file);
    const beside = format ? this.#listCompanions(format, locateViewed(top), () => this.#fs.list(top.parent)) : [];
    const companions = beside.map((path) => this.#describeReal(path));
    const stats = [file, ...companions].map(({ stat }) => stat);
    const stamp = stats.map((stat) => `${stampFile(stat)};`).join("");
    if (known?.stamp === stamp) return known.view;
    const view = format && new View({ format, file, companions, findCache: this.#options.findCache });
    if (stats.every(isSettled)) this.#known.set(top.text, { stamp, view });
    return view;
  }

  #findNested(place: Place, top: PurePath): View | undefined {
    const { view: outer } = place;
    const [inner, path] = [nameInside(place, top), locateViewed(top)];
    if (outer.nested.has(inner)) return outer.nested.get(inner);

    function describe(member: PurePath): SourceFile {
      const name = nameInside(place, member);
      return {
        name: member.name.normalize(),
        stat: outer.stat(name),
        open: () => ({ fs: DISK, path: outer.open(name) }),
      };
    }
    const file = outer.has(inner) ? undefined : describe(path);
    const format = file?.stat.kind === "file" ? this.#recognise(file) : undefined;
    const list = () => outer.list(nameInside(place, top.parent));
    const companions = format ? this.#listCompanions(format, path, list).map(describe) : [];
    const view = file && format && new View({ format, file, companions, outer, findCache: this.#options.findCache });
    outer.nested.set(inner, view);
    return view;
  }
}

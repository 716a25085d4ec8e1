import path from "node:path";

/** An absolute, normalised path. It is only a value: no method touches the disk. */
export class PurePath {
  readonly text: string;

  readonly #isExact: boolean;

  private constructor(text: string, isExact = false) {
    this.text = text;
    this.#isExact = isExact;
  }

  /** A relative string starts at the current folder. */
  static of(from: PathLike): PurePath {
    return new PurePath(path.resolve(from.toString()));
  }

  /** This path, marked so that the disk follows no link in any part of it. `parent` and `join` keep the mark. */
  get exact(): PurePath {
    return new PurePath(this.text, true);
  }

  get isExact(): boolean {
    return this.#isExact;
  }

  /** Follows `parts` from here, as `cd` would: `..` climbs and an absolute part starts afresh. */
  join(...parts: readonly string[]): PurePath {
    // Nearly every join is of plain names, and reading a large run makes some hundred thousand.
    const isPlain = !this.text.endsWith(path.sep) && parts.every((part) => /^\w[\w.-]*$/.test(part));
    const text = isPlain ? [this.text, ...parts].join(path.sep) : path.resolve(this.text, ...parts);
    return new PurePath(text, this.#isExact);
  }

  get parent(): PurePath {
    return new PurePath(path.dirname(this.text), this.#isExact);
  }

  get name(): string {
    return path.basename(this.text);
  }

  /** The extension with its dot, or "". */
  get suffix(): string {
    return path.extname(this.text);
  }

  /** Returns the path from `base` to here, with forward slashes, or "." if they are the same. */
  relativeTo(base: PurePath): string {
    return path.relative(base.text, this.text).replaceAll(path.sep, "/") || ".";
  }

  /** Returns true for `folder` itself and anything below it. */
  isWithin(folder: PurePath): boolean {
    const prefix = folder.text.endsWith(path.sep) ? folder.text : folder.text + path.sep;
    return this.equals(folder) || this.text.startsWith(prefix);
  }

  equals(other: PurePath): boolean {
    return this.text === other.text;
  }

  toString(): string {
    return this.text;
  }
}

/** What public entry points accept for a path. */
export type PathLike = PurePath | string;

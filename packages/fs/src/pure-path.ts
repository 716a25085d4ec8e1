import path from "node:path";

/** An absolute, normalised path. It is only a value: no method touches the disk. */
export class PurePath {
  readonly text: string;

  private constructor(text: string) {
    this.text = text;
  }

  /** A relative string starts at the current folder. */
  static of(from: PathLike): PurePath {
    return new PurePath(path.resolve(from.toString()));
  }

  /** Follows `parts` from here, as `cd` would: `..` climbs and an absolute part starts afresh. */
  join(...parts: readonly string[]): PurePath {
    // Nearly every join is of plain names, and reading a large run makes some hundred thousand.
    const isPlain = !this.text.endsWith(path.sep) && parts.every((part) => /^\w[\w.-]*$/.test(part));
    return new PurePath(isPlain ? [this.text, ...parts].join(path.sep) : path.resolve(this.text, ...parts));
  }

  get parent(): PurePath {
    return new PurePath(path.dirname(this.text));
  }

  get name(): string {
    return path.basename(this.text);
  }

  /** The extension with its dot, or "". */
  get suffix(): string {
    return path.extname(this.text);
  }

  /** The way here from `base`, with forward slashes; "." when they are the same. */
  relativeTo(base: PurePath): string {
    return path.relative(base.text, this.text).replaceAll(path.sep, "/") || ".";
  }

  /** True for `folder` itself and anything below it. */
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

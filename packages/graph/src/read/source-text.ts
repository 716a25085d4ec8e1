/** This is a text that can say which line an offset is on. Lines count from 1. */
export class SourceText {
  readonly text: string;
  readonly #starts = [0];

  constructor(text: string) {
    this.text = text;
    for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) this.#starts.push(at + 1);
  }

  /** A line ending at the very end starts no further line. */
  get lineCount(): number {
    return this.#starts.length - Number(this.#starts.at(-1) === this.text.length);
  }

  findLine(offset: number): number {
    let [low, high] = [0, this.#starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.findStart(middle + 1) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** Returns the offset at which a line starts. */
  findStart(line: number): number {
    return this.#starts[line - 1] ?? this.text.length;
  }
}

import { head } from "@ancalagon/contracts";

/** Which part of a text to keep. Lines and columns count from 1; the column applies to the first line only. */
export interface Window {
  readonly line: number;
  readonly column: number;
  readonly count: number;
  readonly maxLength: number;
  /** Whether to read on past the window, to count the lines. */
  readonly toEnd: boolean;
}

export interface Excerpt {
  readonly lines: readonly string[];
  /** The number of lines in the whole text, if it was read to its end. */
  readonly total?: number;
  /** Where to go on, when `maxLength` cut the window short. */
  readonly next?: { readonly line: number; readonly column: number };
}

/** The lines of a window on a text that arrives in pieces. It holds no more than the window, however long a line is. */
export async function excerpt(pieces: AsyncIterable<string> | Iterable<string>, window: Window): Promise<Excerpt> {
  const lines: string[] = [];
  let line = 1;
  let column = 1;
  let room = window.maxLength;
  let next: Excerpt["next"];

  const isPast = () => next !== undefined || line - window.line >= window.count;

  function take(piece: string, start: number, end: number): void {
    const index = line - window.line;
    if (index >= 0 && !isPast()) {
      const skipped = index === 0 ? Math.max(0, window.column - column) : 0;
      const wanted = piece.slice(start + skipped, end);
      const kept = head(wanted, Math.max(0, room));
      if (kept.length < wanted.length || room <= 0) next = { line, column: column + skipped + kept.length };
      if (room > 0) lines[index] = (lines[index] ?? "") + kept;
      room -= kept.length;
    }
    column += end - start;
  }

  const whole = () => lines.map((text) => text.replace(/\r$/, ""));

  for await (const piece of pieces) {
    let start = 0;
    for (let end = piece.indexOf("\n"); end !== -1; end = piece.indexOf("\n", start)) {
      if (line >= window.line) {
        if (!window.toEnd && isPast()) break;
        take(piece, start, end);
        room--;
      }
      line++;
      column = 1;
      start = end + 1;
    }
    if (start < piece.length) take(piece, start, piece.length);
    if (!window.toEnd && isPast()) return { lines: whole(), next };
  }
  return { lines: whole(), total: column === 1 ? line - 1 : line, next };
}

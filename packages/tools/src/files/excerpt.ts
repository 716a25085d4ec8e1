import { head } from "@ancalagon/contracts";

/** A window says which part of a text to keep. Lines and columns count from 1, and the column is the first line's. */
export interface TextWindow {
  readonly line: number;
  readonly column: number;
  readonly count: number;
  readonly maxLength: number;
  /** If this is set, the text is read on past the window, to count its lines. */
  readonly toEnd: boolean;
}

export interface Excerpt {
  readonly lines: readonly string[];
  /** This counts the lines of the whole text, if it was read to its end. */
  readonly total?: number;
  /** This says where to go on, if `maxLength` cut the window short. */
  readonly next?: { readonly line: number; readonly column: number };
}

/** Returns a window on a text that arrives in pieces. It holds no more than the window, however long a line is. */
export async function takeExcerpt(
  pieces: AsyncIterable<string> | Iterable<string>,
  window: TextWindow,
): Promise<Excerpt> {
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

  const trimLines = () => lines.map((text) => text.replace(/\r$/, ""));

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
    if (!window.toEnd && isPast()) return { lines: trimLines(), next };
  }
  return { lines: trimLines(), total: column === 1 ? line - 1 : line, next };
}

// Rows are laid out one by one, so that thousands open quickly. So the widths of columns cannot be left to the browser.
// All widths here are in characters.

/** A cell is measured by the text that it shows, or says how wide it is. */
export type CellSize = { readonly text: string; readonly isCode?: boolean } | { readonly width: number };

export interface MeasuredColumn {
  readonly title: string;
  readonly isFigure?: boolean;
  readonly cells: readonly CellSize[];
}

/** A word of up to `WORD` is not broken, and text is measured only as far as `WIDEST`. */
const WORD = 22;
const WIDEST = 90;
const PADDING = 3;

/** So much fits across a phone, and across the page on a desktop. */
const PHONE = 44;
const DESKTOP = 134;

/** Only a column that needs this much is moved below the others. */
const LEAST_TO_MOVE = 28;

/** Capitals, and most characters outside the Latin scripts, are wider than a digit. */
function estimateWidth(text: string, isCode = false): number {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return Math.ceil(text.length * 0.92 + (isCode ? 0 : count(/[A-Z]/g) * 0.22) + count(/[\u1100-\uFFFF]/g) * 0.7);
}

/** Returns the width that a cell would fill on one line, and the least at which it still reads well. */
function measureCell(cell: CellSize): { whole: number; least: number } {
  if ("width" in cell) return { whole: cell.width, least: cell.width };
  const text = cell.text.slice(0, WIDEST);
  const whole = estimateWidth(text, cell.isCode);
  if (!text.includes(" ")) return { whole: Math.min(whole, 2 * WORD), least: Math.min(whole, WORD) };
  return { whole, least: Math.min(whole, Math.max(WORD, Math.ceil(whole * 0.4))) };
}

function measureColumn({ title, isFigure, cells }: MeasuredColumn, index: number) {
  const sizes = cells.map(measureCell);
  const least = sizes.reduce((most, size) => Math.max(most, size.least), Math.min(estimateWidth(title) + 2, WORD));
  const usual = sizes.map(({ whole }) => whole).toSorted((a, b) => a - b)[Math.floor(sizes.length * 0.9)] ?? 0;
  return { index, isFigure, least: least + PADDING, usual: Math.max(least, usual) + PADDING };
}

/**
 * Returns the CSS tracks of a table's rows, and the least width that they need. If they do not fit a desktop, the widest
 * columns go `below` the others, each on a line of its own. `digits` is the length of the rows' numbers, if they have any.
 */
export function planColumns(columns: readonly MeasuredColumn[], digits: number | undefined) {
  const all = columns.map(measureColumn);
  const numbers = digits === undefined ? [] : [digits + PADDING + 1];
  let least = all.reduce((sum, column) => sum + column.least, numbers[0] ?? 0);
  const isWide = least > PHONE;
  const below = new Set<number>();
  const movable = all.slice(1).filter((column) => !column.isFigure && column.least >= LEAST_TO_MOVE);
  for (const column of movable.toSorted((a, b) => b.least - a.least)) {
    if (least <= DESKTOP) break;
    below.add(column.index);
    least -= column.least;
  }

  // The room that is left over goes to the columns of long text, or else to the last column of words.
  const beside = all.filter(({ index }) => !below.has(index));
  const long = beside.filter((column) => column.usual > column.least + PADDING || column.least >= LEAST_TO_MOVE);
  const growing = new Set(long.length > 0 ? long : beside.filter(({ isFigure }) => !isFigure).slice(-1));
  const tracks = beside.map((column) =>
    growing.has(column)
      ? `minmax(${column.least}ch,${column.usual}fr)`
      : `minmax(${column.least}ch,${column.usual + 1}ch)`,
  );
  return { tracks: [...numbers.map((width) => `${width}ch`), ...tracks].join(" "), least, isWide, below };
}

// A CSV file has only text. These decide, from all of a column's cells, whether it holds numbers.

const wrap = (grouped: string, point: string) =>
  new RegExp(String.raw`^[+-]?(?:(?:0|[1-9]\d*|${grouped})(?:${point}\d*)?|${point}\d+)(?:e[+-]?\d+)?$`, "i");

/** These are the two ways to write a number. A leading zero makes a code, such as a postcode, which stays text. */
const STYLES = {
  point: { pattern: wrap(String.raw`[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,2}(?:[ ']\d{3})+`, "\\."), groups: /[, ']/g },
  comma: { pattern: wrap(String.raw`[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d{0,2}(?:[ ']\d{3})+`, ","), groups: /[. ']/g },
};
export type Style = keyof typeof STYLES;

const PLAIN = /^-?[\d.]+$/;
const NO_VALUE = /^(n\/?a|#n\/a|nan|null|none|\\N|-)$/i;

/** This is a number with a unit, a currency or an accountant's sign. */
const NEAR_NUMBER = /^[(+-]?(\p{Sc}|[A-Z]{3} )? ?-?\d[\d., ']*(\)|-| ?[\p{Sc}%]| \S{1,12}|\p{Ll}{1,3})?$/u;
const DATE =
  /^(\d\d?[./-]\d\d?[./-]\d{4}|\d\d?\/\d\d?\/\d\d|\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[ -]\p{L}{3,9}\.?[ -]\d\d+|\p{L}{3,9} \d\d?, \d{4}|\d\d?:\d\d)([\sT:]|$)/u;

/** SQL reads these dates and times, and as text they are in order. */
const PLAIN_DATE = /^(\d{4}-\d\d-\d\d$|(\d{4}-\d\d-\d\d[ T])?\d\d:\d\d(?!.*[ap]m))/i;
const CODE = /^\d+$/;
const ADDRESS = /^\d+(\.\d+){3}$|^\+\d{7}/;

/** A longer whole number would be rounded. */
const MOST_DIGITS = 18;

/** Full-width digits, no-break spaces and the minus sign become their plain forms. */
const simplify = (cell: string) => (/[^ -~]/.test(cell) ? cell.normalize("NFKC").replace("−", "-") : cell);

const fits = (cell: string, style: Style) =>
  STYLES[style].pattern.test(cell) &&
  !/^\+\d{7}/.test(cell) &&
  !(cell.length > MOST_DIGITS && CODE.test(cell.replace("-", "")));

export const isNumber = (cell: string) => fits(simplify(cell), "point") || fits(simplify(cell), "comma");

/** Returns a cell of a column of numbers as SQL writes it, or null if it has no value. */
export function spellNumber(cell: string, style: Style): string | null {
  if (cell === "" || NO_VALUE.test(cell)) return null;
  return simplify(cell).replaceAll(STYLES[style].groups, "").replace(",", ".");
}

type CellKind = `not ${Style}` | "marked" | "unusual" | "no value" | "date" | "other" | "respelled";

interface Example {
  readonly line: number;
  readonly cell: string;
}

/** A column of text looks like numbers or dates. It is still right in the SQL functions and clauses that are `allowed`. */
export interface Doubt {
  readonly cause: string;
  readonly allowed: readonly string[];
}

/** `respelled` names a cell that SQL would write otherwise, as it writes 1.10 as 1.1. */
export type ColumnType =
  | {
      readonly kind: "number";
      readonly style: Style;
      readonly isWhole: boolean;
      readonly remarks: readonly string[];
      readonly respelled?: string;
    }
  | { readonly kind: "text"; readonly doubt?: Doubt };

const describe = ({ line, cell }: Example) => `line ${line} has ${JSON.stringify(cell.slice(0, 40))}`;

/** This is shown each cell of one column, and then says what the column is. */
export class ColumnSurvey {
  /** These count the cells that have a value, and those of them that look like numbers or like dates. */
  values = 0;
  numbers = 0;
  #dates = 0;
  #codes = 0;
  /** These are the lengths of the cells that are all digits. */
  readonly #lengths = new Set<number>();
  /** Each of these is the first cell of its kind. */
  readonly #first: Partial<Record<CellKind, Example>> = {};

  add(given: string, line: number): void {
    if (given === "") return;
    const note = (kind: CellKind) => (this.#first[kind] ??= { line, cell: given });
    if (NO_VALUE.test(given)) return void note("no value");
    const cell = simplify(given);
    const [isPoint, isComma] = [fits(cell, "point"), fits(cell, "comma")];
    this.values++;
    if (!isPoint) note("not point");
    if (!isComma) note("not comma");
    if (/[.,]/.test(cell)) note("marked");
    if (!PLAIN.test(cell)) note("unusual");
    if (/\.\d*0$/.test(cell)) note("respelled");
    if (CODE.test(cell)) this.#lengths.add(cell.length);
    if (isPoint || isComma) this.numbers++;
    else this.#addOther(cell, { line, cell: given });
  }

  #addOther(cell: string, example: Example): void {
    this.#first.other ??= example;
    if (DATE.test(cell)) {
      if (!PLAIN_DATE.test(cell)) this.#first.date ??= example;
      this.#dates++;
    } else if (CODE.test(cell)) this.#codes++;
    else if (NEAR_NUMBER.test(cell) && !ADDRESS.test(cell)) this.numbers++;
  }

  /** Returns the style of its numbers, if they fit only one. */
  findStyle(): Style | undefined {
    const { "not point": notPoint, "not comma": notComma } = this.#first;
    if (Boolean(notPoint) === Boolean(notComma)) return undefined;
    return notPoint ? "comma" : "point";
  }

  /** `usual` is the style of the file, if that is known. It decides what 1.234 and 1,234 mean. */
  decide(usual: Style | undefined): ColumnType {
    const { "not point": notPoint, "not comma": notComma, marked, unusual, "no value": noValue } = this.#first;
    if (this.values === 0) return { kind: "text" };
    if (notPoint && notComma) return { kind: "text", doubt: this.#findDoubt(this.#first.other ?? notPoint) };
    const known = this.findStyle() ?? usual;
    if (marked && !known)
      return {
        kind: "text",
        doubt: { cause: `${describe(marked)}, whose mark may or may not be a decimal one`, allowed: [] },
      };
    const style = known ?? "point";
    const example = style === "comma" ? marked : unusual;
    const respelled = example ?? this.#first.respelled;
    const remarks = [
      ...(example ? [`${describe(example)}, which is read as ${Number(spellNumber(example.cell, style))}`] : []),
      ...(noValue ? [`${describe(noValue)}, which is read as NULL`] : []),
    ];
    return {
      kind: "number",
      style,
      isWhole: !marked && !unusual,
      remarks,
      respelled: respelled && describe(respelled),
    };
  }

  #findDoubt(odd: Example): Doubt | undefined {
    const { date } = this.#first;
    if (date && 2 * this.#dates >= this.values)
      return { cause: `${describe(date)}, a date or a time that is not written as 2024-01-31 09:30`, allowed: [] };
    if (this.#codes > 0 && this.#codes + this.numbers === this.values) {
      const ordered = this.#lengths.size === 1 ? ["order", "min", "max"] : [];
      return { cause: `${describe(odd)}, which a number would not keep`, allowed: ["cast", ...ordered] };
    }
    const isMostlyNumbers = 2 * (this.numbers + this.#codes) >= this.values;
    return isMostlyNumbers ? { cause: `${describe(odd)}, which is not a plain number`, allowed: [] } : undefined;
  }
}

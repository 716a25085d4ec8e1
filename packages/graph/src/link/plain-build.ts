// The plain build is what GCC compiles on 64-bit Linux when it is given no flags. Code that it leaves out is still in the
// graph, but a call there is only possible.
import type { Facts, Step } from "../read/facts.ts";
import { addTo } from "../maps.ts";
import { evaluateCondition } from "./condition.ts";

const PREDEFINED = new Map(
  Object.entries({
    __STDC__: "1",
    __STDC_VERSION__: "201710",
    __GNUC__: "12",
    __linux: "1",
    __linux__: "1",
    __unix: "1",
    __unix__: "1",
    __x86_64__: "1",
    __LP64__: "1",
    INT_MAX: "2147483647",
    UINT_MAX: "4294967295",
  }),
);

/** Includes that nest deeper than this are worked through by themselves. */
const MOST_DEPTH = 200;

/** A unit is a source file with all that it has included so far. */
interface Unit {
  readonly paths: Set<string>;
  readonly isCpp: boolean;
}

interface OpenGroup {
  /** The branch that is open is compiled. */
  isOn: boolean;
  /** No later branch can be. */
  isSettled: boolean;
  line: number;
}

/** This knows which lines the plain build leaves out. A header is judged once, as the first file that includes it has it. */
export class PlainBuild {
  readonly #files: ReadonlyMap<string, Facts>;
  readonly #findIncluded: (name: string, from: string) => readonly string[];
  /** This has each #define and #undef so far, by the macro's name. */
  readonly #macros = new Map<string, { path: string; body: string | undefined }[]>();
  readonly #includes = new Map<string, string[]>();
  readonly #offLines = new Map<string, Uint8Array>();
  readonly #withoutAsserts = new Set<string>();

  constructor(files: ReadonlyMap<string, Facts>, findIncluded: (name: string, from: string) => readonly string[]) {
    this.#files = files;
    this.#findIncluded = findIncluded;
    const isHeader = (path: string) => Number(/\.(h\w*|inl)$/i.test(path));
    for (const path of [...files.keys()].toSorted((a, b) => isHeader(a) - isHeader(b))) {
      if (this.#offLines.has(path)) continue;
      const unit = { paths: new Set<string>(), isCpp: !/\.c$/i.test(path) };
      this.#include(path, unit, 0);
      if (this.#findBody("NDEBUG", unit) !== undefined) this.#withoutAsserts.add(path);
    }
  }

  leavesOut(path: string, line: number): boolean {
    return this.#offLines.get(path)?.[line] === 1;
  }

  dropsAsserts(path: string): boolean {
    return this.#withoutAsserts.has(path);
  }

  #findBody(name: string, unit: Unit): string | undefined {
    const last = this.#macros.get(name)?.findLast(({ path }) => unit.paths.has(path));
    if (last) return last.body;
    return name === "__cplusplus" && unit.isCpp ? "201703" : PREDEFINED.get(name);
  }

  #holds({ name, text }: Step, unit: Unit): boolean {
    if (name.endsWith("def")) return (this.#findBody(text, unit) === undefined) === name.endsWith("ndef");
    return name === "else" || evaluateCondition(text, (macro) => this.#findBody(macro, unit));
  }

  #include(path: string, unit: Unit, depth: number): void {
    const facts = this.#files.get(path);
    if (!facts || unit.paths.has(path) || depth > MOST_DEPTH) return;
    unit.paths.add(path);
    if (this.#offLines.has(path)) {
      for (const other of this.#includes.get(path) ?? []) this.#include(other, unit, depth + 1);
      return;
    }
    const offLines = new Uint8Array(facts.lines + 1);
    this.#offLines.set(path, offLines);
    const open: OpenGroup[] = [];
    for (const step of facts.steps ?? []) {
      const group = open.at(-1);
      const isOn = group?.isOn ?? true;
      if (step.name.startsWith("if")) {
        const holds = isOn && this.#holds(step, unit);
        open.push({ isOn: holds, isSettled: holds || !isOn, line: step.line });
      } else if (group && /^(el|endif)/.test(step.name)) {
        if (!isOn) offLines.fill(1, group.line, step.line);
        if (step.name === "endif") open.pop();
        else this.#turn(group, step, unit);
      } else if (isOn) this.#obey(step, path, unit, depth);
    }
  }

  #turn(group: OpenGroup, step: Step, unit: Unit): void {
    group.isOn = !group.isSettled && this.#holds(step, unit);
    group.isSettled ||= group.isOn;
    group.line = step.line;
  }

  #obey({ name, text, body }: Step, path: string, unit: Unit, depth: number): void {
    if (name !== "include") return addTo(this.#macros, text, { path, body });
    for (const other of this.#findIncluded(text, path)) {
      addTo(this.#includes, path, other);
      this.#include(other, unit, depth + 1);
    }
  }
}

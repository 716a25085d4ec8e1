import type { Target } from "../languages/added.ts";
import type { GraphSymbol } from "../query/graph.ts";
import { isSourceFile } from "../query/kinds.ts";
import type { NamesakeTerm, Site } from "../read/facts.ts";
import { addTo } from "../maps.ts";
import { judgeNamesakes } from "./judge.ts";
import type { Program } from "./program.ts";
import type { Resolution } from "./targets.ts";

interface Entry {
  readonly target: Target;
  readonly symbol: GraphSymbol;
  readonly name: string;
}

/** This matches references to symbols by name alone, for the languages whose scopes are not followed. */
export class Namesakes {
  readonly #symbols: ReadonlyMap<Target, GraphSymbol>;
  readonly #byName = new Map<string, Entry[]>();

  constructor(symbols: ReadonlyMap<Target, GraphSymbol>) {
    this.#symbols = symbols;
  }

  /** The index is made on first use, since most folders have no such language. */
  #list(name: string): readonly Entry[] {
    if (this.#byName.size === 0) this.#symbols.forEach((symbol, target) => this.#add(target, symbol));
    return this.#byName.get(name.toLowerCase()) ?? [];
  }

  #add(target: Target, symbol: GraphSymbol): void {
    // A file is also known without its extension.
    const names = new Set([symbol.name, isSourceFile(symbol) ? symbol.name.replace(/\.[^.]*$/, "") : symbol.name]);
    for (const name of names) addTo(this.#byName, name.toLowerCase(), { target, symbol, name });
  }

  resolve(
    { kind, name }: Site,
    { reach, ignoresCase, kinds }: NamesakeTerm,
    path: string,
    program: Program,
  ): Resolution[] {
    const wanted = kind === "import" ? name.slice(name.lastIndexOf("/") + 1) : name;
    const matches = this.#list(wanted).filter(
      (entry) => (ignoresCase || entry.name === wanted) && (kinds?.includes(entry.symbol.kind) ?? true),
    );
    const near = matches.filter(({ symbol }) =>
      reach === "language" ? program.files.has(symbol.path) : symbol.path === path && !isSourceFile(symbol),
    );
    const targets = (near.length > 0 || reach === "language" ? near : matches).map(({ target }) => target);
    return kind === "use" && targets.length === 0 && reach === "language"
      ? []
      : [{ kind, name, verdict: judgeNamesakes(targets) }];
  }
}

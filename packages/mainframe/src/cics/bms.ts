import type { SymbolDefinition } from "@ancalagon/graph";
import { define, type Card } from "../cards.ts";

const MACRO = /^([^\s*.]\S*)? +DFH(MSD|MDI|MDF)(?: +(.*))?$/i;

const KINDS = ["mapset", "screen", "field"];

/** A mark in this column continues a statement on the next card. */
const CONTINUATION = 71;

/** Lists the mapsets of a BMS member, their maps, which are screens, and the fields that have names. */
export function readMaps(cards: readonly Card[]): SymbolDefinition[] {
  const definitions: SymbolDefinition[] = [];
  const open: SymbolDefinition[] = [];
  const read = (card: Card | undefined) => card?.text.slice(0, CONTINUATION).trimEnd() ?? "";
  for (const [index, first] of cards.entries()) {
    const [, name, macro, start = ""] = MACRO.exec(read(first)) ?? [];
    if (macro === undefined) continue;
    let [end, operands] = [index, start];
    while (cards[end]?.text[CONTINUATION]?.trim() && cards[end + 1] && !MACRO.test(read(cards[end + 1])))
      operands += read(cards[++end]).trimStart();
    const kind = KINDS[["MSD", "MDI", "MDF"].indexOf(macro.toUpperCase())] ?? "";
    const isFinal = /^TYPE=FINAL/i.test(operands);
    while (open.length > 0 && KINDS.indexOf(open.at(-1)?.kind ?? "") >= KINDS.indexOf(kind) + Number(isFinal))
      open.pop();
    if (name !== undefined && !isFinal) {
      open.push(define({ kind, name, signature: `${name} DFH${macro} ${operands}`, first }, open.at(-1)));
      definitions.push(...open.slice(-1));
    }
    for (const definition of open) definition.end_line = cards[end]?.line ?? first.line;
  }
  return definitions;
}

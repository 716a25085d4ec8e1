import { setOf, type SymbolDefinition } from "@ancalagon/graph";
import { define, type Card } from "../cards.ts";
import { NESTED_VALUES, scanKeywords, type Keyword } from "../scan.ts";

/** This is a transaction or a URI map with the keyword that names its program, or a file with the one that names its data set. */
export interface Resource {
  readonly definition: SymbolDefinition;
  readonly target: Keyword | undefined;
}

const COMMANDS = setOf(
  "DEF DEFI DEFIN DEFINE USERDEFINE ADD ALTER APPEND CHECK COPY DELETE EXTRACT INSTALL LIST REMOVE UPGRADE",
);

/** CICS takes any start of a keyword that is long enough to tell it from the others. */
const KINDS = [
  { kind: "transaction", type: /^TRANS(?:A|AC|ACT|ACTI|ACTIO|ACTION)?$/, attribute: /^PROG(?:R|RA|RAM)?$/ },
  { kind: "urimap", type: /^URI(?:M|MA|MAP)?$/, attribute: /^PROG(?:R|RA|RAM)?$/ },
  { kind: "file", type: /^FI(?:L|LE)?$/, attribute: /^DSN(?:A|AM|AME)?$/ },
];

/** Lists the transactions, URI maps and files that some commands of DFHCSDUP define. */
export function readResources(cards: readonly Card[]): Resource[] {
  if (!cards.some(({ text }) => /DEF\w* +(?:TRANS|FI|URI)/i.test(text))) return [];
  const commands: Keyword[][] = [];
  for (const keyword of scanKeywords(cards, NESTED_VALUES)) {
    if (keyword.value === undefined && COMMANDS.has(keyword.word)) commands.push([]);
    commands.at(-1)?.push(keyword);
  }
  return commands.flatMap(([first, subject, ...attributes]) => {
    const { kind, attribute } = KINDS.find(({ type }) => type.test(subject?.word ?? "")) ?? {};
    if (!first?.word.includes("DEF") || !subject?.value || !kind) return [];
    const target = attributes.find(({ word, value }) => value && attribute?.test(word));
    const signature = ["DEFINE", ...[subject, target].flatMap((one) => (one ? `${one.word}(${one.value})` : []))].join(
      " ",
    );
    return { definition: define({ kind, name: subject.value, signature, first, last: attributes.at(-1) }), target };
  });
}

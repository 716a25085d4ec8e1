import type { AddedLanguage, Outline } from "@ancalagon/graph";
import { linkEstate } from "./estate/link.ts";
import { readMember } from "./estate/members.ts";
import { isBms, isCobol, isControl, isCsd, isJcl } from "./recognise.ts";

function defineLanguage(
  name: string,
  extensions: readonly string[],
  recognises: (start: string) => boolean,
): AddedLanguage {
  function outline(text: string): Outline {
    const source = { path: "", text, language };
    // Data sets and tables get their symbols when a member is linked.
    const [linked] = name !== "cobol" || /\bEXEC\s+SQL\b/i.test(text) ? linkEstate([source], []).files : [];
    const { definitions, gaps } = linked ?? readMember(source);
    return { definitions, gaps };
  }
  const language: AddedLanguage = { name, extensions, ignore_case: true, recognises, outline, link: linkEstate };
  return language;
}

export const COBOL = defineLanguage(
  "cobol",
  [".cbl", ".cob", ".cobol", ".cpy", ".copy", ".cpb", ".pco", ".sqb"],
  isCobol,
);

/** Give these to the graph as its `languages`. */
export const MAINFRAME: readonly AddedLanguage[] = [
  defineLanguage("jcl", [".jcl"], isJcl),
  defineLanguage("bms", [".bms"], isBms),
  defineLanguage("csd", [".csd"], isCsd),
  COBOL,
  defineLanguage("control cards", [], isControl),
];

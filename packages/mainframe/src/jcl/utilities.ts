import { setOf, type ReferenceKind } from "@ancalagon/graph";
import { type Card, type Place } from "../cards.ts";
import { dropSequence, PLAIN_VALUES, scanKeywords } from "../scan.ts";
import { listParts, type Operand } from "./operands.ts";

/** A name stands at this place, in a step's parameter or its control cards. */
export interface Named extends Place {
  readonly name: string;
}

/** These run the TSO commands in their SYSTSIN. */
export const TSO = setOf("IKJEFT01 IKJEFT1A IKJEFT1B");

/** These procedures come with IMS, and run the program that MBR names. */
export const IMS_PROCEDURES = setOf("DLIBATCH DBBBATCH IMSBATCH");

/** Lists the programs that TSO commands run, by RUN PROGRAM(X), ISPSTART PGM(X) or CALL 'LIBRARY(X)'. */
export function listCommandPrograms(cards: readonly Card[]): Named[] {
  return scanKeywords(cards, PLAIN_VALUES).flatMap((keyword, index, all) => {
    const { word, value } = keyword;
    return value && (/^(?:PROG(?:R|RA|RAM)?|PGM)$/.test(word) || all[index - 1]?.word === "CALL")
      ? { ...keyword, name: value }
      : [];
  });
}

/** Returns the program that the region controller of IMS runs, which is the second part of its parameter. */
export function findImsProgram(parameter: Operand | undefined): Named[] {
  const name = listParts(parameter?.value)[1];
  return parameter && name ? [{ ...parameter, name }] : [];
}

/** Returns the program that DSNMTV01 runs with Db2 under IMS, which is the ninth part of its card. */
export function findDb2Program([card]: readonly Card[]): Named[] {
  const name = listParts(card && dropSequence(card.text))[8];
  return card && name ? [{ ...card, name }] : [];
}

/** Returns what one of IBM's utilities does with a DD of this name. */
export function findUtilityAccess(program: string, dd: string): ReferenceKind | undefined {
  if (/^(?:SYSIN|SYSTSIN|SYMNAMES|TOOLIN|DFSPARM)$/.test(dd)) return "read";
  if (/^(?:DFSORT|ICEMAN|SYNCSORT|SORT)$/.test(program))
    return /^SORT(?:IN|JNF)/.test(dd) ? "read" : /^SORTO(?:UT|F)/.test(dd) ? "write" : undefined;
  if (/^(?:IEB|ICE)(?:GENER|COPY|PTPCH|UPDTE)$/.test(program))
    return dd === "SYSUT1" ? "read" : dd === "SYSUT2" ? "write" : undefined;
  return undefined;
}

/** A command of IDCAMS does this with a data set, or with the DD of that name. */
export interface Access extends Named {
  readonly kind: ReferenceKind;
  readonly of: "dd" | "dataset" | "new dataset" | "related dataset";
}

const NEW = { kind: "write", of: "new dataset" } as const;

const ACCESSES: readonly (readonly [RegExp, Pick<Access, "kind" | "of">])[] = [
  [/^(?:INFILE|IFILE)$/, { kind: "read", of: "dd" }],
  [/^(?:OUTFILE|OFILE)$/, { kind: "write", of: "dd" }],
  [/^(?:INDATASET|IDS)$/, { kind: "read", of: "dataset" }],
  [/^(?:OUTDATASET|ODS|NEWNAME|DELETE|DEL)$/, { kind: "write", of: "dataset" }],
  [/^(?:RELATE|REL|PATHENTRY|PENT)$/, { kind: "use", of: "related dataset" }],
];

/** Lists what the commands of IDCAMS do. */
export function listAccesses(cards: readonly Card[]): Access[] {
  /** DELETE is followed by a list of names. The first NAME after DEFINE is the cluster's, and those of its parts follow. */
  let awaited: "deleted" | "more deleted" | "defined" | undefined;
  return scanKeywords(cards, PLAIN_VALUES).flatMap((keyword): Access | [] => {
    const { word, value } = keyword;
    const name = (value ?? word).replaceAll("'", "");
    if (awaited === "deleted" || (awaited === "more deleted" && word.includes("."))) {
      awaited = "more deleted";
      return { ...keyword, name: word.replaceAll("'", ""), kind: "write", of: "dataset" };
    }
    const isNew = awaited === "defined" && word === "NAME";
    if (isNew || awaited === "more deleted") awaited = undefined;
    if (/^DEF(?:INE)?$/.test(word)) awaited = "defined";
    if (/^DEL(?:ETE)?$/.test(word) && value === undefined) awaited = "deleted";
    const access = isNew ? NEW : ACCESSES.find(([pattern]) => pattern.test(word))?.[1];
    return value && access ? { ...keyword, name, ...access } : [];
  });
}

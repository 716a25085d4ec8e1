import type { ReferenceKind } from "@ancalagon/graph";
import { setOf, type Card, type Place } from "../cards.ts";
import { PLAIN_VALUES, scanKeywords, type Keyword } from "../scan.ts";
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

const ACCESSES: readonly (readonly [RegExp, Pick<Access, "kind" | "of">])[] = [
  [/^(?:INFILE|IFILE)$/, { kind: "read", of: "dd" }],
  [/^(?:OUTFILE|OFILE)$/, { kind: "write", of: "dd" }],
  [/^(?:INDATASET|IDS)$/, { kind: "read", of: "dataset" }],
  [/^(?:OUTDATASET|ODS)$/, { kind: "write", of: "dataset" }],
  [/^(?:RELATE|REL|PATHENTRY|PENT)$/, { kind: "use", of: "related dataset" }],
];

/** Lists what the commands of IDCAMS do. */
export function listAccesses(cards: readonly Card[]): Access[] {
  let isDefining = false;
  function read(keyword: Keyword, before: string): Access | [] {
    const { word, value } = keyword;
    const name = (value ?? word).replaceAll("'", "");
    if (word === "DEFINE" || word === "DEF") isDefining = true;
    if (/^DEL(?:ETE)?$/.test(word) && value) return { ...keyword, name, kind: "write", of: "dataset" };
    if (/^DEL(?:ETE)?$/.test(before))
      return { ...keyword, name: word.replaceAll("'", ""), kind: "write", of: "dataset" };
    // The first name is the cluster's. Those of its data and its index follow.
    if (word === "NAME" && value && isDefining)
      return ((isDefining = false), { ...keyword, name, kind: "write", of: "new dataset" });
    const access = value && ACCESSES.find(([pattern]) => pattern.test(word))?.[1];
    return access ? { ...keyword, name, ...access } : [];
  }
  return scanKeywords(cards, PLAIN_VALUES).flatMap((keyword, index, all) => {
    const before = all[index - 1];
    return read(keyword, before?.value === undefined ? (before?.word ?? "") : "");
  });
}

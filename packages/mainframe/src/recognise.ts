import { readCards } from "./cards.ts";
import { dropSequence } from "./scan.ts";

// A member often has no extension, or one such as .txt. It is known by its first statement, so that prose which quotes code is not.

const SKIPPED =
  /^\s*$|^(?:.{6})?\*|^\s*\*|^.{6}\/|^\d{6}\s*$|^\s*\/\*.*\*\/\s*$|^(?:\d{6})? *(?:>>|\$ ?SET |CBL |PROCESS |EJECT|SKIP\d|TITLE |PRINT )/i;

/** Returns the first lines that are neither comments nor directives. */
function listFirstLines(start: string): string[] {
  const lines = readCards("", start).map(({ text }) => dropSequence(text.slice(0, 256)));
  return [...lines.filter((line) => !SKIPPED.test(line)).take(12)];
}

const NAME = String.raw`[\p{L}\p{N}:(][\p{L}\p{N}_:()$#@-]*`;
const CLAUSE = String.raw`(?:PIC(?:TURE)?(?: IS)? [SX9AZNGVP+$*-]|VALUES? ['"\dSZLHX+-]|COMP(?:-\d)?\b|POINTER\b)`;
const STATEMENT = String.raw`(?:MOVE \S+ (?:\S+ ){0,4}?TO |PERFORM \w+-|GO TO \w+-|STOP RUN|GOBACK|DISPLAY ['"]|CALL ['"]|EXEC (?:CICS|SQL|DLI) |COMPUTE \S+ (?:ROUNDED )?=|(?:ADD|SUBTRACT) \S+ (?:TO|FROM) )`;

const COBOL = new RegExp(
  [
    String.raw`^(?:ID|IDENTIFICATION|ENVIRONMENT|DATA|PROCEDURE) DIVISION\b`,
    String.raw`^PROGRAM-ID\b`,
    String.raw`^(?:WORKING-STORAGE|LOCAL-STORAGE|LINKAGE|FILE|INPUT-OUTPUT) SECTION ?\.`,
    String.raw`^(?:\d\d?|[FS]D) ${NAME}(?:.* )?${CLAUSE}`,
    String.raw`^\d\d ${NAME} ?\. (?:\d\d ${NAME} ?\. |COPY \S+(?: REPLACING |\.))`,
    String.raw`^EXEC (?:SQL|CICS) (?:.* END-EXEC|DECLARE \S+ TABLE)`,
    String.raw`^COPY \S+(?: REPLACING |\.(?: |$))`,
    String.raw`^SELECT (?:OPTIONAL )?${NAME} ASSIGN `,
  ].join("|"),
  "iu",
);

/** Statements alone could pass for English, so they must also be indented as fixed format has them. */
const STATEMENTS = new RegExp(
  String.raw`^(?:${NAME}(?: SECTION)?\. ){0,3}(?:(?:IF|EVALUATE|INITIALIZE|DISPLAY|SET|OPEN|CLOSE|READ|WRITE|STRING) .*?)?${STATEMENT}`,
  "u",
);

export function isCobol(start: string): boolean {
  const lines = listFirstLines(start);
  const join = (parts: readonly string[]) => parts.join(" ").replaceAll(/\s+/g, " ").trim();
  const isFixed = lines.every((line) => /^.{6}[ dD-]/.test(line)) && /^(?: {6}|\w{6}) /.test(lines[0] ?? "");
  const fixed = isFixed ? join(lines.map((line) => line.slice(7, 72))) : "";
  return COBOL.test(join(lines)) || COBOL.test(fixed) || STATEMENTS.test(fixed.toUpperCase());
}

export function isJcl(start: string): boolean {
  const first = readCards("", start).find(({ text }) => !/^(?:\/\/\*|\/\*[A-Z]|\s*$)/.test(text));
  return /^\/\/[^\s/]* +(?:(?:JOB|PROC)\b|(?:EXEC|DD) +\S|(?:SET|INCLUDE|JCLLIB) +\w+=)/.test(first?.text ?? "");
}

export const isBms = (start: string) => /^\S* +DFHMSD /i.test(listFirstLines(start)[0] ?? "");

export const isCsd = (start: string) =>
  /^\s*(?:CEDA )?(?:DEF(?:INE)? +[A-Z2]+ *\([^()]+\)[^]{0,300}\bG(?:ROUP)? *\(|(?:DELETE|REMOVE|ADD) +(?:ALL +)?GROUP *\()/i.test(
    listFirstLines(start).join("\n"),
  );

/** These start the commands of TSO, IDCAMS and a sort. */
const COMMANDS = [
  String.raw`DSN +S(?:YSTEM)? *\(|(?:RUN|ISPSTART) +(?:PROG\w*|PGM) *\(|CALL +(?:\*|'[\w.$#@]+)\(|PROFILE +(?:NO)?PREFIX`,
  String.raw`(?:REPRO|PRINT|BLDINDEX|BIX|LISTCAT|LISTC)[\s-]+[A-Z]+ *\(|(?:SET|IF) +(?:MAXCC|LASTCC)\b`,
  String.raw`DEF(?:INE)?[\s-]+(?:CL|CLUSTER|GDG|GENERATIONDATAGROUP|AIX|ALTERNATEINDEX|PATH)[\s-]*\(`,
  String.raw`(?:DEL|DELETE|ALTER)[\s-]+\(?[A-Z$#@&]+\w*\.[A-Z.]`,
  String.raw`(?:SORT|MERGE) +FIELDS=|(?:INCLUDE|OMIT) +COND=|OPTION +COPY\b|JOINKEYS +F`,
];
const CONTROL = new RegExp(String.raw`^\s*(?:${COMMANDS.join("|")})`);

export const isControl = (start: string) => CONTROL.test(listFirstLines(start).join("\n"));

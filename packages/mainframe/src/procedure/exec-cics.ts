import { setOf, type ReferenceKind, type SymbolDefinition } from "@ancalagon/graph";
import { Cursor } from "../cobol/cursor.ts";
import type { Token } from "../cobol/tokens.ts";
import type { Found, Site } from "../estate/report.ts";
import { passArgument } from "./calls.ts";
import type { Context } from "./context.ts";
import { linkJumps } from "./labels.ts";
import { readOperands, takeParenthesised, type Operand } from "./operands.ts";

const FILE_COMMANDS = new Map<string, ReferenceKind>([
  ...["READ", "READNEXT", "READPREV", "STARTBR", "RESETBR"].map((command) => [command, "read"] as const),
  ...["WRITE", "REWRITE", "DELETE"].map((command) => [command, "write"] as const),
  ...["ENDBR", "UNLOCK"].map((command) => [command, "use"] as const),
]);

/** Any command puts a value in these options. */
const RESULTS = setOf("INTO SET RESP RESP2");

/** These commands put a value in every option, but for the one that says what they ask about. */
const QUESTIONS = setOf("ASSIGN ADDRESS ASKTIME FORMATTIME INQUIRE RETRIEVE EXTRACT");

/** Lists the options that have parentheses, each with the tokens in those. */
function listOptions(tokens: readonly Token[]): [name: string, tokens: Token[]][] {
  const cursor = new Cursor(tokens);
  const options: [string, Token[]][] = [];
  for (let token = cursor.take(); token; token = cursor.take())
    if (cursor.key() === "(") options.push([token.key, takeParenthesised(cursor)]);
  return options;
}

function linkTransfer(context: Context, command: string, options: ReadonlyMap<string, Operand | undefined>): void {
  const { estate, values } = context.compilation;
  const [program, transaction, area] = [options.get("PROGRAM"), options.get("TRANSID"), options.get("COMMAREA")];
  const findProgram = (name: string, site: Site) => context.findProgram(name, site);
  const passArea = (found: Found) => area && passArgument(context, area, "commarea", found);
  if (area && command === "LINK") values.addWrite(area, undefined);
  if (program && (command === "LINK" || command === "XCTL")) context.follow(program, "transfer", findProgram, passArea);
  else if (program && (command === "LOAD" || command === "HANDLE")) context.follow(program, "use", findProgram);
  else if (transaction && ["START", "RETURN", "RUN"].includes(command))
    context.follow(transaction, "transfer", (name, site) => estate.find("transaction", name, site), passArea);
}

/** A map is looked for in its mapset, if the command names one and code can tell which. */
function linkScreen(context: Context, map: Operand, mapset: Operand | undefined): void {
  const { estate, values } = context.compilation;
  context.follow(map, "use", (name, site) => {
    const { names, isOpen } = values.find(mapset);
    const isMeant = ({ scope: [own] }: SymbolDefinition) =>
      isOpen || names.length === 0 || names.some((one) => one.toUpperCase() === own?.toUpperCase());
    return estate.settle("screen", name, site, estate.catalog.listSymbols("screen", name, site.path).filter(isMeant));
  });
}

/** Links the names in a command's options, and returns each option's operand. */
function linkOptions(context: Context, command: string, tokens: readonly Token[]): Map<string, Operand | undefined> {
  const options = new Map<string, Operand | undefined>();
  for (const [index, [name, inner]] of listOptions(tokens).entries()) {
    const isLabel = command === "HANDLE" && !RESULTS.has(name) && name !== "PROGRAM";
    // DL/I names its segments and their fields with bare words.
    const isMeant = ({ items, isLiteral }: Operand) =>
      !/^(?:SEGMENT|WHERE|PSB)$/.test(name) || isLiteral || items.length > 0;
    const operands = readOperands(isLabel ? linkJumps(context, inner) : inner, context.scope).filter(isMeant);
    const [first] = operands;
    const isAsked = index === 0 && (command === "INQUIRE" || command === "FORMATTIME");
    const isResult =
      first?.role === "value" && !first.isLiteral && (RESULTS.has(name) || (QUESTIONS.has(command) && !isAsked));
    if (isResult) context.move(first, []);
    context.use(operands.slice(Number(isResult)));
    options.set(name, first);
  }
  return options;
}

/** Links a command of CICS, or of DL/I, which has the same form. `tokens` start after EXEC CICS. */
export function linkCommand(context: Context, tokens: readonly Token[]): void {
  const command = tokens[0]?.key ?? "";
  const options = linkOptions(context, command, tokens);
  const [file, map, kind] = [
    options.get("FILE") ?? options.get("DATASET"),
    options.get("MAP"),
    FILE_COMMANDS.get(command),
  ];
  linkTransfer(context, command, options);
  if (file && kind) context.follow(file, kind, (name, site) => context.compilation.estate.find("file", name, site));
  if (map && (command === "SEND" || command === "RECEIVE")) linkScreen(context, map, options.get("MAPSET"));
}

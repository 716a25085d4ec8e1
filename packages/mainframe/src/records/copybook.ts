import { Refusal } from "@ancalagon/contracts";
import { splitCards } from "../cards.ts";
import { expand, isCopy, type Copy, type Piece } from "../cobol/copy.ts";
import { parse } from "../cobol/parse.ts";
import { readCobol } from "../cobol/read-member.ts";
import { spell, type Token } from "../cobol/tokens.ts";
import { nameMember } from "../estate/member-names.ts";
import { prefer } from "../prefer.ts";
import { isSystemName } from "../estate/system-names.ts";
import { findFields, type Field } from "./field.ts";
import { findBase, layOut, listItems, type Item } from "./items.ts";

export interface CopybookText {
  readonly path: string;
  readonly text: string;
}

export interface LayoutOptions {
  /** This names a record, or a group in one. By default all records are given. */
  readonly record?: string;
  /** Returns the copybook that a COPY statement names, if there is one. The statement has the name as its `text`, and is in the file at `path`. */
  readonly findCopybook?: (
    copy: Pick<Copy, "text" | "library" | "path">,
  ) => CopybookText | undefined | Promise<CopybookText | undefined>;
}

/** A record may have so many bytes. */
export const MOST_RECORD_BYTES = 2 ** 24;

/** Reads a member, and all the copybooks that it leads to. */
async function readAll(top: CopybookText, { findCopybook }: LayoutOptions) {
  const read = ({ path, text }: CopybookText) => readCobol(splitCards(path, text));
  const members = new Map([[top.path, read(top)]]);
  const found = new Map<Piece, readonly Piece[] | undefined>();
  for (const { pieces } of members.values()) {
    for (const copy of pieces.filter(isCopy)) {
      const copybook = await findCopybook?.(copy);
      if (copybook && !members.has(copybook.path)) members.set(copybook.path, read(copybook));
      found.set(copy, copybook && members.get(copybook.path)?.pieces);
    }
  }
  const { tokens, fault } = expand(members.get(top.path)?.pieces ?? [], (copy) => found.get(copy));
  if (fault) throw new Refusal(`${top.path} has no layout, because ${fault}.`);
  const strays = [...members.values()].flatMap((member) => member.strays);
  const { programs, gaps } = parse(tokens);
  const records = programs.flatMap(({ declarations }) => layOut(declarations));
  // A copybook that is missing at the very start may hold the first items of the record.
  const [[first], [record]] = [tokens, records];
  if (first?.kind === "copy" && record && !record.entry)
    throw new Refusal(`${top.path} has no layout, because the copybook ${first.text} was not found.`);
  return {
    records: records.filter(({ entry }) => entry?.level !== 78),
    strays: [...strays, ...gaps.flatMap((run) => run.slice(0, 1))],
  };
}

function listValues(tokens: readonly Token[]): Field["conditions"][number]["values"] {
  const end = tokens.findIndex(({ key }) => key === "WHEN" || key === "FALSE");
  return tokens
    .slice(0, end < 0 ? undefined : end)
    .map((token, at) => (tokens[at - 1]?.key === "ALL" ? { ...token, text: `ALL ${token.text}` } : token))
    .filter(({ key }) => key !== "," && key !== "ALL")
    .flatMap(({ text: from }, at, all) => {
      const isThru = (index: number) => all[index]?.key.startsWith("THR") ?? false;
      return isThru(at) || isThru(at - 1) ? [] : { from, to: isThru(at + 1) ? all[at + 2]?.text : undefined };
    });
}

function toField(item: Item, outermost: string): Field {
  const { entry, times: most, least = most } = item;
  const { path = "", line = 1 } = (entry ?? item.children[0]?.entry)?.node.first ?? {};
  const conditions = item.aliases.flatMap(({ entry: alias }) =>
    alias?.level === 88 ? { name: alias.node.name, values: listValues(alias.values ?? []) } : [],
  );
  return {
    name: entry?.node.name ?? outermost,
    level: entry?.level ?? 1,
    offset: item.offset,
    size: item.size,
    ...item.type,
    picture: entry?.picture,
    usage: entry?.usage,
    occurs: entry?.occurs && { least, most, depends_on: entry.dependsOn?.map(({ text }) => text).join(" OF ") },
    redefines: entry?.redefines?.text ?? item.base?.entry?.node.name,
    conditions,
    path,
    line,
    fields: item.children.map((child) => toField(child, outermost)),
  };
}

/** Says why a record's offsets are not sure, if they are not. */
function findFault(
  record: Item,
  strays: readonly Pick<Token, "path" | "line">[],
  next: Item | undefined,
): string | undefined {
  const entries = listItems(record).flatMap(({ entry, fault }) => (entry ? { entry, fault } : []));
  const place = ({ path, line }: Pick<Token, "path" | "line">) => `${path}:${line}`;
  // A COPY goes on with the record before it, unless that is one item or the copybook is the system's.
  const isOwnRecord = (hole: Token) =>
    isSystemName("copybook", hole.key) || (record.children.length === 0 && record.entry?.picture);
  const hole = entries.find(({ entry }) => entry.hole && !isOwnRecord(entry.hole))?.entry.hole;
  if (hole) return `${place(hole)}: the copybook ${hole.text} was not found`;
  const faulty = entries.find(({ fault }) => fault !== undefined);
  if (faulty)
    return `${place(faulty.entry.node.first)}: in "${spell(faulty.entry.tokens).slice(0, 100)}", ${faulty.fault}`;
  if (record.size * record.times > MOST_RECORD_BYTES) return "it has more than 16 MiB";
  const first = entries[0]?.entry.node.first;
  const limit = next?.entry?.node.first;
  const paths = new Set(entries.map(({ entry }) => entry.node.first.path));
  const stray = strays.find(
    ({ path, line }) =>
      paths.has(path) &&
      !(path === limit?.path && line >= limit.line) &&
      !(record.entry && path === first?.path && line < first.line),
  );
  return stray && `${place(stray)}: this line was not understood`;
}

/**
 * Returns the records of a copybook or a program. With `record`, it returns the one that is or holds it, and the others that have the same storage.
 * It refuses a record whose offsets are not sure.
 */
export async function readLayouts(copybook: CopybookText, options: LayoutOptions = {}): Promise<Field[]> {
  const { records, strays } = await readAll(copybook, options);
  if (records.length === 0)
    throw new Refusal(`${copybook.path} describes no data. Give a COBOL copybook, or a program.`);
  const outermost = nameMember(copybook.path);
  const { record: wanted } = options;
  const all = records.map((item) => ({ item, layout: toField(item, outermost) }));
  const holders = wanted === undefined ? [] : all.filter(({ layout }) => findFields([layout], wanted).length > 0);
  const [top, twin] = prefer(holders, ({ layout }) => findFields([layout], wanted ?? "")[0] === layout).map(
    ({ item }) => findBase(item),
  );
  if (wanted !== undefined && !top) {
    const names = all.slice(0, 40).map(({ layout }) => layout.name);
    throw new Refusal(`${copybook.path} has no record or group ${wanted}. Its records are: ${names.join(", ")}.`);
  }
  if (twin && twin !== top)
    throw new Refusal(`${copybook.path} has ${wanted} in several records. Name one, as in ${wanted} OF RECORD.`);
  const chosen = all.filter(({ item }) => !top || findBase(item) === top);
  for (const [index, { item, layout }] of all.entries()) {
    const fault = !top || findBase(item) === top ? findFault(item, strays, records[index + 1]) : undefined;
    const others = top || all.length === 1 ? "" : " Give `record` to take another.";
    if (fault) throw new Refusal(`The layout of ${layout.name} is not known. ${fault}.${others}`);
  }
  return chosen.map(({ layout }) => layout);
}

import { Refusal } from "@ancalagon/contracts";
import { splitCards } from "../cards.ts";
import { expand, isCopy, type Piece } from "../cobol/copy.ts";
import { parse } from "../cobol/parse.ts";
import { readCobol } from "../cobol/read-member.ts";
import { spell, type Token } from "../cobol/tokens.ts";
import { nameMember } from "../estate/member-names.ts";
import { isNamed, type Field } from "./field.ts";
import { layOut, listItems, type Item } from "./items.ts";

export interface CopybookText {
  readonly path: string;
  readonly text: string;
}

export interface LayoutOptions {
  /** This names a record, or a group in one. By default all records are given. */
  readonly record?: string;
  /** Returns the copybook that a COPY statement in the file at `from` names, if there is one. */
  readonly findCopybook?: (name: string, from: string) => CopybookText | undefined | Promise<CopybookText | undefined>;
}

/** A record may have so many bytes. */
export const MOST_RECORD_BYTES = 2 ** 24;

/** Reads a member, and all the copybooks that it leads to. */
async function readAll(top: CopybookText, { findCopybook }: LayoutOptions) {
  const read = ({ path, text }: CopybookText) => readCobol(splitCards(path, text));
  const members = new Map([[top.path, read(top)]]);
  const found = new Map<Piece, readonly Piece[] | undefined>();
  for (const [path, { pieces }] of members) {
    for (const copy of pieces.filter(isCopy)) {
      const copybook = await findCopybook?.(copy.text, path);
      if (copybook && !members.has(copybook.path)) members.set(copybook.path, read(copybook));
      found.set(copy, copybook && members.get(copybook.path)?.pieces);
    }
  }
  const { tokens, fault } = expand(members.get(top.path)?.pieces ?? [], (copy) => found.get(copy));
  if (fault) throw new Refusal(`${top.path} has no layout, because ${fault}.`);
  const strays = [...members.values()].flatMap((member) => member.strays);
  const { programs, gaps } = parse(tokens);
  const records = programs.flatMap(({ declarations }) => layOut(declarations));
  return {
    records: records.filter(({ entry }) => entry?.level !== 78),
    strays: [...strays, ...gaps.flatMap((run) => run.slice(0, 1))],
  };
}

function listValues(tokens: readonly Token[]): Field["conditions"][number]["values"] {
  const end = tokens.findIndex(({ key }) => key === "WHEN" || key === "FALSE");
  return tokens
    .slice(0, end < 0 ? undefined : end)
    .filter(({ key }) => key !== "," && key !== "ALL")
    .flatMap(({ text: from }, at, all) => {
      const isThru = (index: number) => all[index]?.key.startsWith("THR") ?? false;
      return isThru(at) || isThru(at - 1) ? [] : { from, to: isThru(at + 1) ? all[at + 2]?.text : undefined };
    });
}

function toField(item: Item, start: number, outermost: string): Field {
  const { entry, times: most, least = most } = item;
  const { path = "", line = 1 } = (entry ?? item.children[0]?.entry)?.node.first ?? {};
  const conditions = item.aliases.flatMap(({ entry: alias }) =>
    alias?.level === 88 ? { name: alias.node.name, values: listValues(alias.values ?? []) } : [],
  );
  return {
    name: entry?.node.name ?? outermost,
    level: entry?.level ?? 1,
    offset: item.offset - start,
    size: item.size,
    ...item.type,
    picture: entry?.picture,
    usage: entry?.usage,
    occurs: entry?.occurs && { least, most, depends_on: entry.dependsOn?.text },
    redefines: entry?.redefines?.text ?? item.base?.entry?.node.name,
    conditions,
    path,
    line,
    fields: item.children.map((child) => toField(child, start, outermost)),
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
  // In a program, a COPY after a record's last item is taken to start a record of its own.
  const isInProgram = entries[0]?.entry.node.parent !== undefined;
  const hole = entries.find(
    ({ entry }, at) => entry.hole && !(isInProgram && entry.picture && at === entries.length - 1),
  )?.entry.hole;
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

/** Returns a group, or else the outermost group around it, if it has to be read as one alternative of a REDEFINES. */
function findOwnRecord(group: Item): Item {
  const { parent } = group;
  if (!parent) return group;
  const isAlternative = group.redefined ?? parent.children.find(({ redefined }) => redefined === group);
  const outer = findOwnRecord(parent);
  if (isAlternative) return findTop(parent);
  return outer === parent ? group : outer;
}

const findTop = (item: Item): Item => (item.parent ? findTop(item.parent) : item);

/**
 * Returns the records of a copybook or a program. With `record`, it returns that one and the others that have its storage.
 * It refuses a record whose offsets are not sure.
 */
export async function readLayouts(copybook: CopybookText, options: LayoutOptions = {}): Promise<Field[]> {
  const { records, strays } = await readAll(copybook, options);
  if (records.length === 0)
    throw new Refusal(`${copybook.path} describes no data. Give a COBOL copybook, or a program.`);
  const outermost = nameMember(copybook.path);
  const { record: wanted } = options;
  const isWanted = (item: Item) => wanted !== undefined && isNamed(item.entry?.node ?? { name: outermost }, wanted);
  const named = records.flatMap(listItems).filter((item) => isWanted(item) && item.entry?.level !== 88);
  const [group, twin] = named.toSorted((a, b) => Number(Boolean(a.parent)) - Number(Boolean(b.parent)));
  if (wanted !== undefined && !group) {
    const names = records.slice(0, 40).map(({ entry }) => entry?.node.name ?? outermost);
    throw new Refusal(`${copybook.path} has no record or group ${wanted}. Its records are: ${names.join(", ")}.`);
  }
  if (group?.parent && twin)
    throw new Refusal(`${copybook.path} has several groups called ${wanted}. Name the record around one.`);
  const top = group && findTop(group);
  const chosen = records.filter((record) => !top || (record.base ?? record) === (top.base ?? top));
  for (const record of chosen) {
    const fault = findFault(record, strays, records[records.indexOf(record) + 1]);
    const others = chosen.length < records.length || records.length === 1 ? "" : " Give `record` to take another.";
    if (fault)
      throw new Refusal(`The layout of ${record.entry?.node.name ?? outermost} is not known. ${fault}.${others}`);
  }
  const own = group && findOwnRecord(group);
  return own?.parent
    ? [{ ...toField(own, own.offset, outermost), occurs: undefined }]
    : chosen.map((record) => toField(record, 0, outermost));
}

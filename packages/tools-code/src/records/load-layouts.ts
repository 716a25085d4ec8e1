import { Refusal } from "@ancalagon/contracts";
import { findNearest } from "@ancalagon/graph";
import {
  COBOL,
  findFields,
  isProgram,
  MAINFRAME,
  nameMember,
  planRecords,
  preferNamed,
  readLayouts,
} from "@ancalagon/mainframe";
import type { CopybookText, Field, RecordOptions, RecordPlan } from "@ancalagon/mainframe";
import { listSome, selectFiles, type ResolvedPath } from "@ancalagon/tools";
import { identify } from "../structure/identify.ts";
import { listSearched } from "../structure/list-searched.ts";
import { readSource, type ParserContext } from "../structure/parse-files.ts";

export interface LayoutRequest {
  readonly copybook: string;
  readonly record?: string;
  readonly copybook_encoding?: string;
}

/** Reads a copybook's layouts, with the copybooks that it names from anywhere in the roots. `places` are all that were read. */
async function readRecordLayouts(
  ctx: ParserContext,
  request: LayoutRequest,
): Promise<{ layouts: Field[]; places: ResolvedPath[] }> {
  const { workspace } = ctx;
  const { copybook, record, copybook_encoding: encoding } = request;
  const places = new Map<string, ResolvedPath>();
  let members: Map<string, ResolvedPath[]> | undefined;

  async function read(place: ResolvedPath): Promise<CopybookText> {
    const source = await readSource(ctx, place, encoding);
    if (source.kind !== "text") throw new Refusal(`${place.shown} cannot be read as a copybook: ${source.why}.`);
    places.set(place.shown, place);
    return { path: place.shown, text: source.text };
  }

  async function findCopybook(copy: {
    text: string;
    library?: string;
    path: string;
  }): Promise<CopybookText | undefined> {
    const { text: name, path: from } = copy;
    members ??= Map.groupBy(
      (await selectFiles(ctx, { paths: listSearched(workspace, copybook) })).flatMap(({ files }) => files),
      ({ shown }) => nameMember(shown),
    );
    const candidates: CopybookText[] = [];
    for (const place of members.get(nameMember(name)) ?? []) {
      const isCobol =
        place.shown !== from && (await identify(workspace, { languages: MAINFRAME }, place, encoding)) === COBOL;
      const candidate = isCobol ? await read(place) : undefined;
      if (candidate && !isProgram(candidate.text)) candidates.push(candidate);
    }
    const nearest = findNearest(preferNamed(candidates, copy), ({ path }) => path, from);
    if (new Set(nearest.map(({ text }) => text)).size > 1)
      throw new Refusal(
        `${from} copies ${name}, and several differ: ${listSome(nearest.map(({ path }) => path))}. Exclude all but one.`,
      );
    return nearest[0];
  }

  const layouts = await readLayouts(await read(workspace.existing(copybook, "file")), { record, findCopybook });
  return { layouts, places: [...places.values()] };
}

/** Does the same, but gives only the record or the group that is named, if one is. */
export async function loadLayouts(
  ctx: ParserContext,
  request: LayoutRequest,
): Promise<{ layouts: Field[]; places: ResolvedPath[] }> {
  const { layouts, places } = await readRecordLayouts(ctx, request);
  return { layouts: request.record === undefined ? layouts : findFields(layouts, request.record), places };
}

/** Decides how a file is to be read by a copybook. `places` has the file, and then the copybooks. */
export async function planFile(
  ctx: ParserContext,
  { path, copybook, copybook_encoding, ...options }: LayoutRequest & RecordOptions & { readonly path: string },
): Promise<{ plan: RecordPlan; places: [ResolvedPath, ...ResolvedPath[]] }> {
  const { workspace } = ctx;
  const place = workspace.existing(path, "file");
  const { layouts, places } = await readRecordLayouts(ctx, { copybook, copybook_encoding, record: options.record });
  const read = (offset: number, length: number) => workspace.fs.readBytes(place.real, { offset, length });
  const encoding = options.encoding ?? place.encoding;
  return {
    plan: planRecords(layouts, { size: place.stat.size, read }, { ...options, encoding }),
    places: [place, ...places],
  };
}

import { FORMAT } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { MARK } from "./output-folder.ts";
import type { SystemMap } from "./system-map.ts";

/** So many records are turned into text at a time, since a large map is longer than any string can be. */
export const CHUNK_LENGTH = 5000;

/** Returns the bytes of the map.json in `output`, which has a line for each record. */
export function formatMap({ graph, leftOut, described }: SystemMap, output: PurePath): Buffer {
  const chunks: Buffer[] = [];
  const add = (text: string) => chunks.push(Buffer.from(text));
  const run = described ? `"run":${JSON.stringify(described.run.relativeTo(output))},` : "";
  add(`${MARK}"format":${FORMAT},${run}\n"left_out":${JSON.stringify(leftOut)}`);
  const { model, partial, account } = described ?? {};
  if (account) add(`,\n"described":${JSON.stringify({ model, partial, system: account.system })}`);
  const lists = account && {
    descriptions: account.units,
    summaries: [...account.folders, ...account.files],
    undescribed: account.gaps,
  };
  for (const [key, records] of Object.entries<readonly unknown[]>({ ...graph, ...lists })) {
    add(`,\n"${key}":[`);
    for (let start = 0; start < records.length; start += CHUNK_LENGTH) {
      const lines = records.slice(start, start + CHUNK_LENGTH).map((record) => JSON.stringify(record));
      add(`${start === 0 ? "" : ","}\n${lines.join(",\n")}`);
    }
    add("\n]");
  }
  add("}\n");
  return Buffer.concat(chunks);
}

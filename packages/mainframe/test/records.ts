import { planRecords, readLayouts, streamRecords } from "../src/index.ts";

export const layOut = (text: string, record?: string) => readLayouts({ path: "REC.cpy", text }, { record });

/** Decodes some bytes, or their hex digits, by a copybook. */
export async function decode(copybook: string, data: string | Buffer, options = {}) {
  const bytes = typeof data === "string" ? Buffer.from(data.replaceAll(" ", ""), "hex") : data;
  const read = (offset: number, length: number) => bytes.subarray(offset, offset + length);
  const plan = planRecords(await layOut(copybook, options.record), { size: bytes.length, read }, options);
  const records = await Array.fromAsync(streamRecords(plan, read));
  const values = records.map(({ fields }) =>
    Object.fromEntries(Object.entries(fields).map(([name, { value }]) => [name, value])),
  );
  return { plan, records, values };
}

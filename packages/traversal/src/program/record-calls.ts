import { formatCount, isRefusal } from "@ancalagon/contracts";
import { Field, RecordPlan, streamRecords, type DataRecord, type RecordOptions } from "@ancalagon/mainframe/records";
import * as v from "valibot";
import type { FileRequest } from "./protocol.ts";

export type Call = <T>(request: FileRequest, schema: v.GenericSchema<unknown, T>) => Promise<T>;

export interface CopybookOptions {
  readonly record?: string;
  readonly copybook_encoding?: string;
}

/** The engine makes the layouts. The records are decoded here from pages of bytes, so that only one page is held at a time. */
export function makeRecordCalls(
  call: Call,
  readBytes: (path: string, range: { offset: number; length: number }) => Promise<Uint8Array>,
) {
  async function* readRecords(
    path: string,
    copybook: string,
    given: RecordOptions & CopybookOptions = {},
  ): AsyncGenerator<DataRecord> {
    const { copybook_encoding, ...options } = given;
    const plan = await call({ op: "records", path, copybook, copybook_encoding, options }, RecordPlan);
    const noteGap = (reason: string) => call({ op: "misfit", path, reason }, v.unknown());
    const progress = { number: 0, undecided: 0, isAtEnd: false };
    let hasFault = false;
    if (plan.misfit !== undefined) await noteGap(plan.misfit);
    try {
      for await (const record of streamRecords(
        plan,
        (offset, length) => readBytes(path, { offset, length }),
        progress,
      )) {
        if (record.fault !== undefined && !hasFault) await noteGap(`Record ${record.number}: ${record.fault}.`);
        hasFault ||= record.fault !== undefined;
        yield record;
      }
    } catch (error) {
      if (isRefusal(error)) await noteGap(error.message);
      throw error;
    } finally {
      if (progress.undecided > 0)
        await noteGap(`A field that \`where\` tests is invalid in ${formatCount(progress.undecided, "record")}.`);
    }
  }
  return {
    /** Gives the records of a COBOL copybook, each with the offset, size and type of its fields. */
    recordLayout: (copybook: string, options?: CopybookOptions) =>
      call({ ...options, op: "layout", path: copybook }, v.array(Field)),
    /** Yields a file's records, decoded by a copybook. A file that does not fit the layout makes the result partial. */
    readRecords,
  };
}

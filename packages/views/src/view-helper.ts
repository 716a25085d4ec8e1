// This is a program of its own, so that a hostile file can be stopped, and its memory given back.
import { json } from "node:stream/consumers";
import { errorMessage } from "@ancalagon/fs";
import * as v from "valibot";
import type { Converter } from "./converter.ts";
import type { FormatName } from "./recognise.ts";
import { storeView } from "./store-view.ts";
import { Job } from "./stored.ts";

/** No further job is started after so long or so much, which leaves each one nearly all of the process's time. */
const SHIFT_MS = 10_000;
const SHIFT_BYTES = 256 * 2 ** 20;

const CONVERTERS: Record<FormatName, () => Promise<{ convert: Converter }>> = {
  docx: () => import("./formats/docx.ts"),
  zip: () => import("./formats/zip.ts"),
  gzip: () => import("./formats/gzip.ts"),
  tar: () => import("./formats/tar.ts"),
  class: () => import("./formats/java-class.ts"),
  elf: () => import("./formats/elf.ts"),
  pe: () => import("./formats/pe.ts"),
  sqlite: () => import("./formats/sqlite.ts"),
  pdf: () => import("./formats/pdf.ts"),
  javascript: () => import("./formats/javascript.ts"),
};

async function loadConverter({ converter }: Job): Promise<Converter> {
  if (typeof converter === "string") return (await CONVERTERS[converter]()).convert;
  return (await import("./formats/command.ts")).makeConverter(converter);
}

let written = 0;
try {
  for (const job of v.parse(v.array(Job), await json(process.stdin))) {
    written += await storeView(job, await loadConverter(job));
    if (performance.now() > SHIFT_MS || written > SHIFT_BYTES) break;
  }
} catch (error) {
  console.error(`Error: ${errorMessage(error)}`);
  process.exitCode = 1;
}
// A library may have left a timer or a file open.
process.exit();

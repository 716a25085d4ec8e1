import { html, trust, type Html } from "@ancalagon/pages";
import { tryTo, type FileSystem, type PurePath } from "@ancalagon/fs";
import { declareJson } from "@ancalagon/store";
import * as v from "valibot";
import { findNamedRun, OUTPUTS } from "../output-folder.ts";

// A run is audited after its site has been written, and the source may have changed by then. So the site is not made again:
// its overview keeps a place for the audits. No text can hold these marks, because every `<` in text is escaped.
const [START, END] = ["<!--audit-->", "<!--/audit-->"];

export const AUDIT_SLOT = trust(START + END);

const declareSite = (fs: FileSystem, run: PurePath) =>
  declareJson(fs, run.join("site.json"), { schema: v.object({ path: v.string(), has_source: v.boolean() }) });

/** Notes in a run's folder where its site was last written. */
export function rememberSite(fs: FileSystem, run: PurePath, output: PurePath, has_source: boolean): void {
  declareSite(fs, run).write({ path: output.relativeTo(run), has_source });
}

/** Returns the site of a map's run, unless that has been deleted or now shows another run. */
export function findSite(fs: FileSystem, run: PurePath): { output: PurePath; hasSource: boolean } | undefined {
  const site = declareSite(fs, run).find();
  const output = site && run.join(site.path);
  return output && findNamedRun(fs, output)?.equals(run) ? { output, hasSource: site.has_source } : undefined;
}

/** Puts audits on a site. Returns the page that it changed. */
export function showAudits(fs: FileSystem, output: PurePath, audits: Html): PurePath | undefined {
  const path = output.join(OUTPUTS.page);
  const page = tryTo(() => fs.readText(path)) ?? "";
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start === -1 || end < start) return undefined;
  const section = html`<section id="audit">
    <h2>Audit of the model's claims</h2>
    ${audits}
  </section>`;
  fs.write(path, page.slice(0, start) + START + section.markup + page.slice(end));
  return path;
}

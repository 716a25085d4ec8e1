import type { AddedSource, LinkedFiles, Target } from "@ancalagon/graph";
import { linkResources } from "../cics/link-resources.ts";
import { linkJobs } from "../jcl/link-jobs.ts";
import { linkCobol } from "../procedure/link-cobol.ts";
import { Estate } from "./estate.ts";
import { readMember, type Member } from "./members.ts";
import { linkTables } from "./tables.ts";

/** Lists what a member offers to others, if nothing takes it. Jobs and transactions are started from outside, so they never count. */
function listUnused(member: Member, used: ReadonlySet<Target>): Target[] {
  const { path, definitions } = member;
  if (used.has(path)) return [];
  if (member.kind === "cobol" && !member.isProgram) return [path];
  if (member.kind === "cards") return member.resources.length > 0 ? [] : [path];
  // Steps with no header may be a job that gets its JOB statement when it is submitted.
  if (member.kind === "jcl" && member.steps.size === 0 && member.units.some(({ header }) => !header)) return [path];
  const entered = new Set(
    definitions.filter((one) => one.kind === "entry" && used.has(one)).map(({ scope }) => scope.at(-1)),
  );
  return definitions.filter(
    (one) => ["program", "procedure", "screen"].includes(one.kind) && !used.has(one) && !entered.has(one.name),
  );
}

/** Resolves the references of all the mainframe's members in a folder. `paths` has all its files. */
export function linkEstate(sources: readonly AddedSource[], paths: readonly string[]): LinkedFiles {
  const members = sources.map(readMember);
  const estate = new Estate(
    members,
    paths,
    sources.reduce((sum, { text }) => sum + text.length, 0),
  );
  const { report } = estate;
  // A step needs to know the files of its programs, and a file the data sets of its steps.
  linkCobol(estate);
  linkJobs(estate);
  for (const member of members) if (member.kind === "cards") linkResources(estate, member.resources);
  estate.files.link(report);
  estate.parameters.link(report);
  linkTables(report, estate.tables);
  const describe = report.listByFile();
  return {
    files: members.map(({ path, lines, gaps, definitions }) => {
      const { added, ...found } = describe(path);
      return { path, lines, gaps, definitions: [...definitions, ...added], ...found };
    }),
    storage: report.storage,
    missing: report.listMissing(),
    unused: members.flatMap((member) => listUnused(member, estate.used)),
  };
}

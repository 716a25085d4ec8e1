import { Ending, gist, LedgerEntry, parseJson, taskFiles, type Wake } from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";

/** What an attempt that has ended left behind. */
export type Remains =
  | { readonly kind: "outcome"; readonly ending: Ending }
  | { readonly kind: "none"; readonly why: string };

/** Reads an attempt's outcome. One that cannot be read is set aside as `<name>.torn`. */
export function remainsOf(fs: FileSystem, dir: PurePath, agent: number): Remains {
  const path = taskFiles(dir).outcome(agent);
  if (fs.stat(path).kind !== "file") return { kind: "none", why: "its process ended without an outcome" };
  const parsed = parseJson(Ending, new TextDecoder().decode(fs.readBytes(path)));
  if (parsed.kind === "valid") return { kind: "outcome", ending: parsed.value };
  fs.rename(path, dir.join(`${path.name}.torn`));
  return { kind: "none", why: `its outcome could not be read (${parsed.faults.join("; ")})` };
}

/** The limit in seconds at which a worker ended itself, if it did. */
export function readTimeout(fs: FileSystem, dir: PurePath, agent: number): number | undefined {
  const path = taskFiles(dir).timedOut(agent);
  return fs.stat(path).kind === "file" ? Number(fs.readBytes(path).toString()) : undefined;
}

/** A warning of the unsafe call that an attempt had just begun, so that its parent does not have the job done afresh. */
export function doubtOf(fs: FileSystem, dir: PurePath): string {
  const { ledger } = taskFiles(dir);
  if (fs.stat(ledger).kind !== "file") return "";
  const last = parseJson(LedgerEntry, fs.readBytes(ledger).toString().trimEnd().split("\n").at(-1) ?? "");
  if (last.kind === "invalid" || last.value.kind !== "intent") return "";
  const call = `${last.value.tool} ${gist(JSON.stringify(last.value.arguments))}`;
  return `. It had begun ${call}, which may have taken effect. A retry will not repeat that, but a new task might`;
}

/** For an idling child that did not say what it has seen: whatever had happened before it started. */
export function wakeOf(ending: Ending, before: Wake): Wake | undefined {
  return ending.kind === "idling" ? (ending.wake ?? before) : undefined;
}

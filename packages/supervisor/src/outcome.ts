import { Ending, parseJson, taskFiles, type Wake } from "@ancalagon/contracts";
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

/** For an idling child that did not say what it has seen: whatever had happened before it started. */
export function wakeOf(ending: Ending, before: Wake): Wake | undefined {
  return ending.kind === "idling" ? (ending.wake ?? before) : undefined;
}

import { isRecord } from "@ancalagon/contracts";
import type { RunFolder } from "@ancalagon/store";
import * as v from "valibot";

/** A read root lay at `from` and now lies at `to`, each as the tools show it. */
export interface MovedRoot {
  readonly from: string;
  readonly to: string;
}

const StoredRoots = v.object({
  base: v.object({ path: v.string() }),
  config: v.object({ workspace: v.object({ read_roots: v.array(v.string()) }) }),
});

/** Pairs an earlier run's read roots with today's by their order, and returns those that are elsewhere now. */
export function findMovedRoots(earlier: RunFolder, roots: readonly string[]): MovedRoot[] {
  const stored = earlier.config(StoredRoots).find();
  const base = earlier.dir.join(stored?.base.path ?? ".");
  const before = stored?.config.workspace.read_roots.map((root) => base.join(root).relativeTo(base)) ?? [];
  return before.flatMap((from, index) => {
    const to = roots[index];
    return to === undefined || roots.includes(from) || before.includes(to) ? [] : { from, to };
  });
}

/** Returns a path as it is today. */
export function movePath(moves: readonly MovedRoot[], path: string): string {
  const bare = path.replace(/^\.\//, "");
  const holds = ({ from }: MovedRoot) => (from === "." ? !/^(\.\.)?\//.test(bare) : `${bare}/`.startsWith(`${from}/`));
  const move = moves.find(holds);
  if (!move) return path;
  const inner = move.from === "." ? bare : bare.slice(move.from.length + 1);
  return [move.to, inner].filter((part) => part !== "." && part !== "").join("/") || ".";
}

const PATH_KEYS = new Set(["path", "paths", "copybook", "folder"]);

/** Returns JSON with today's paths. A text counts as a path if its key says so, or if it starts at a root that has a name. */
export function movePaths(moves: readonly MovedRoot[], value: unknown, key = ""): unknown {
  if (Array.isArray(value)) return value.map((item) => movePaths(moves, item, key));
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, movePaths(moves, item, name)]));
  if (typeof value !== "string") return value;
  const isPath = PATH_KEYS.has(key);
  return isPath || value.includes("/")
    ? movePath(
        moves.filter(({ from }) => isPath || from !== "."),
        value,
      )
    : value;
}

/** Returns a program's source with today's paths in its strings. */
export function movePathsInSource(moves: readonly MovedRoot[], source: string): string {
  const named = moves.filter(({ from }) => from !== ".");
  return source.replaceAll(/(?<!\bfrom\s*["'])(?<=["'`])[^"'`\n$\\]+/g, (text) => {
    const moved = movePath(named, text);
    if (moved === text || /["'`\n$\\]/.test(moved)) return text;
    return text.endsWith("/") && !moved.endsWith("/") ? `${moved}/` : moved;
  });
}

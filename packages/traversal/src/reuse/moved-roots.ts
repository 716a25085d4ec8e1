import { UsageError } from "@ancalagon/config";
import { isRecord, mayExist } from "@ancalagon/contracts";
import { tryTo, type PurePath } from "@ancalagon/fs";
import type { RunFolder } from "@ancalagon/store";
import * as v from "valibot";

/** A read root lay at `from` and now lies at `to`, each as the tools show it. */
export interface MovedRoot {
  readonly from: string;
  readonly to: string;
  /** Returns whether a path, as the tools show it today, leads to anything in this root. */
  readonly exists: (path: string) => boolean;
}

const StoredRoots = v.object({
  base: v.object({ path: v.string() }),
  config: v.object({ workspace: v.object({ read_roots: v.array(v.string()) }) }),
});

/** Pairs an earlier run's read roots with today's by their order, and returns those that are elsewhere now. `today` is their base. */
export function findMovedRoots(earlier: RunFolder, today: PurePath, roots: readonly string[]): MovedRoot[] {
  const stored = earlier.config(StoredRoots).find();
  const base = earlier.dir.join(stored?.base.path ?? ".");
  const before = stored?.config.workspace.read_roots.map((root) => base.join(root).relativeTo(base)) ?? [];
  return before.flatMap((from, index) => {
    const to = roots[index];
    if (to === undefined || roots.includes(from) || before.includes(to)) return [];
    // A root that was only widened has not moved.
    if (today.join(from).isWithin(today.join(to)) && mayExist(earlier.fs, today.join(from))) return [];
    const exists = (path: string) =>
      tryTo(() => today.join(path).isWithin(today.join(to)) && mayExist(earlier.fs, today.join(path)));
    return { from, to, exists: (path) => exists(path) === true };
  });
}

/** Returns a path as it is today. */
export function movePath(moves: readonly MovedRoot[], path: string): string {
  const bare = path.replace(/^\.\//, "");
  const holds = ({ from }: MovedRoot, inner: string) =>
    from === "." ? !/^(\.\.)?\//.test(inner) : `${inner}/`.startsWith(`${from}/`);
  const move = moves.find((one) => holds(one, bare));
  // If the root was only narrowed, the paths in the new one have not moved.
  if (!move || (holds(move, move.to) && `${bare}/`.startsWith(`${move.to}/`))) return path;
  const inner = move.from === "." ? bare : bare.slice(move.from.length + 1);
  return [move.to, inner].filter((part) => part !== "." && part !== "").join("/") || ".";
}

const PATH_KEY = /path|file|folder|dir|copybook/i;

/**
 * Returns JSON with today's paths. A text is taken for a path only if something lies there today, and if its key says so or it has
 * a slash. A quote is never one.
 */
export function movePaths(moves: readonly MovedRoot[], value: unknown, key = ""): unknown {
  if (moves.length === 0 || key === "quote") return value;
  if (Array.isArray(value)) return value.map((item) => movePaths(moves, item, key));
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, movePaths(moves, item, name)]));
  if (typeof value !== "string" || value === "" || !(PATH_KEY.test(key) || value.includes("/"))) return value;
  const moved = movePath(moves, value);
  return moves.some(({ exists }) => exists(moved)) ? moved : value;
}

/** A string that follows one of these in a program is a path: it goes to a call for files, or has a path's name. */
const BEFORE_PATHS = [
  /\b(files|list|read|bytes|outline|graph|recordLayout|readRecords)\(\s*$/,
  /\b(search|readRecords)\([^\n]*,\s*$/,
  /(path|file|folder|dir|root|base|src|source|lib|library|copybook)\s*(:|[!=]?==?|\.\w+\()\s*$/i,
];

/** Returns a program's source with today's paths in its strings. Throws if a string may or may not be a path. */
export function movePathsInSource(moves: readonly MovedRoot[], source: string): string {
  const named = moves.filter(({ from }) => from !== ".");
  return source.replaceAll(/(?<!\bfrom\s*["'])(?<=["'`])[^"'`\n$\\]+/g, (text, at: number) => {
    const moved = movePath(named, text);
    if (moved === text || /["'`\n$\\]/.test(moved)) return text;
    const before = source.slice(Math.max(0, at - 200), at - 1);
    // A root's name may also be a plain word, but not if it has several parts.
    const isDeep = named.some(({ from }) => from.includes("/") && text.replace(/^\.\//, "").startsWith(from));
    if (isDeep || BEFORE_PATHS.some((pattern) => pattern.test(before)))
      return text.endsWith("/") && !moved.endsWith("/") ? `${moved}/` : moved;
    throw new UsageError(
      `A read root has moved, and ${JSON.stringify(text)} in line ${source.slice(0, at).split("\n").length} of the earlier program may or may not be a path in it. ` +
        "Copy program.ts from its task folder, mend its paths, and name it in a Deterministic root. --reuse then keeps its answers.",
    );
  });
}

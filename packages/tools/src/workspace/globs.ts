import picomatch from "picomatch";

/** Every attempt matches the same globs, and compiling them takes longer than reading a file. */
const compiled = new Map<string, RegExp>();

const OPTIONS = { dot: true, nonegate: true, noextglob: true, flags: "s" };

/** This matches an escaped character, a part in brackets, or a character that picomatch would give a meaning to. */
const SPECIAL = /\\.|\[[^\]/]+\]+|[()|+^$"![\]]/gs;

/** Returns text as globs compare it: in one letter case, and with one way of writing each accent. */
export const foldCase = (text: string) => text.toLowerCase().normalize("NFC");

const escape = (text: string) => text.replaceAll(/[^\w/]/g, (char) => (char < "\x7f" ? `\\${char}` : char));

const isInOrder = (set: string) => [...set.matchAll(/(.)-(.)/gs)].every(([, from = "", to = ""]) => from <= to);

/** Brackets stand for themselves, as in a folder called `[id]`, and also for one of the characters in them. */
function rewrite(special: string): string {
  if (special.startsWith("\\")) return special;
  const set = /^\[(?![!^]\])([^[\]]+)\]$/.exec(special)?.[1];
  if (set === undefined || set.startsWith("...") || !isInOrder(set))
    return special.includes("[:") ? special : escape(special);
  return `(?:${escape(special)}|[${set.replace(/^!/, "^")}])`;
}

function compile(glob: string, ending: string): RegExp {
  const bare = glob.replace(/^\.?\//, "").replace(/\/$/, "");
  const start = glob.slice(0, -1).includes("/") ? "" : "**/";
  // The second reading is for names such as "{{project}}".
  const plain = bare.replaceAll(/\\.|[{}]/gs, (found) => found.padStart(2, "\\"));
  const readings = new Set([bare, plain]);
  const sources = [...readings].map(
    (text) => picomatch.makeRe(start + text.replaceAll(SPECIAL, rewrite) + ending, OPTIONS).source,
  );
  return new RegExp(sources.join("|"), OPTIONS.flags);
}

function compileOnce(glob: string, ending = ""): RegExp {
  const key = `${glob}\0${ending}`;
  const pattern = compiled.get(key) ?? compile(glob, ending);
  compiled.set(key, pattern);
  return pattern;
}

/** Returns some text that every match of a glob holds, so that most paths need no pattern compiled or tried. It may be "". */
function findNeededText(glob: string): string {
  if (!/^[\w*/.-]*$/.test(glob)) return "";
  return glob
    .split(/[*/]/)
    .reduce((longest, part) => (part.length > longest.length && /\w/.test(part) ? part : longest), "");
}

/** A rule is one glob of a list. Its methods take a relative path that has been through `fold`. */
export interface GlobRule {
  /** This is false for a glob that starts with "!". */
  readonly selects: boolean;
  /** Returns whether the glob matches this very path. */
  names(path: string): boolean;
  /** Returns whether the glob matches this path or a folder above it. */
  covers(path: string): boolean;
}

export function parseGlobs(globs: readonly string[]): GlobRule[] {
  return globs
    .filter((glob) => !/^!?\.?\/?$/.test(glob))
    .map((given) => {
      // "a/**" says the same as the folder "/a".
      const glob = foldCase(given.replace(/^!/, "")).replace(/^(?:\.?\/)?(.+)\/\*\*$/s, "/$1");
      let itself: RegExp | undefined;
      let below: RegExp | undefined;
      const needed = findNeededText(glob);
      const names = (path: string) => path.includes(needed) && (itself ??= compileOnce(glob)).test(path);
      return {
        selects: !given.startsWith("!"),
        names,
        covers: (path) => names(path) || (below ??= compileOnce(glob, "/**")).test(path),
      };
    });
}

/**
 * Returns a test of whether `globs` select a file, which may go by several relative paths. As in .gitignore, a glob
 * with no slash inside it matches at any depth, a folder stands for all that it holds, "!" takes back, and the last
 * glob to match decides. Letter case is ignored.
 */
export function matchGlobs(globs: readonly string[]): (paths: readonly string[]) => boolean {
  const rules = parseGlobs(globs);
  return (paths) => {
    const folded = paths.map(foldCase);
    return rules.findLast((rule) => folded.some((path) => rule.covers(path)))?.selects ?? false;
  };
}

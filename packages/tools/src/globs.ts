import picomatch from "picomatch";

/** Every attempt matches the same globs, and compiling them takes longer than reading a file. */
const compiled = new Map<string, RegExp>();

function patternFor(glob: string): RegExp {
  const pattern = compiled.get(glob) ?? compile(glob);
  compiled.set(glob, pattern);
  return pattern;
}

function compile(glob: string): RegExp {
  const bare = glob.replace(/^\.?\//, "").replace(/\/$/, "");
  const anchored = glob.slice(0, -1).includes("/") ? bare : `**/${bare}`;
  const options = { dot: true, nonegate: true, flags: "s" };
  const sources = [anchored, `${anchored}/**`].map((pattern) => picomatch.makeRe(pattern, options).source);
  return new RegExp(sources.join("|"), options.flags);
}

/**
 * Whether `globs` select a file, which may go by several relative paths. As in .gitignore, a glob with no slash inside
 * it matches at any depth, a folder stands for all that it holds, "!" takes back, and the last glob to match decides.
 * Letter case is ignored.
 */
export function globMatcher(globs: readonly string[]): (paths: readonly string[]) => boolean {
  const rules = globs
    .filter((glob) => !/^!?\.?\/?$/.test(glob))
    .map((glob) => ({ selects: !glob.startsWith("!"), pattern: patternFor(glob.replace(/^!/, "").toLowerCase()) }));
  return (paths) =>
    rules.findLast(({ pattern }) => paths.some((path) => pattern.test(path.toLowerCase())))?.selects ?? false;
}

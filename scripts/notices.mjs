// Prints the licences of the packages that a bundle may hold code of: those named, or else the current package's
// devDependencies, with all that they depend on.
import { globSync, readFileSync, realpathSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const read = (path) => readFileSync(path, "utf8");
const manifest = resolve("package.json");
const own = JSON.parse(read(manifest));
const named = process.argv.slice(2);
const unbundled = named.length > 0 ? {} : own.dependencies;

/** At any depth, since a package may carry others' code with its licence. Some have theirs only in a README. */
function licencesIn(dir) {
  const exclude = (path) => basename(path) === "node_modules";
  const files = globSync("**/{LICEN[SC]E,[Ll]icen[sc]e,NOTICE,COPYING}{,-*,.md,.txt}", { cwd: dir, exclude });
  if (files.length === 0) {
    const readmes = globSync("README*", { cwd: dir }).map((file) => read(join(dir, file)));
    return readmes.flatMap((text) => /^#+ *licen[sc]e\s+([\s\S]+)/im.exec(text)?.[1].trim() ?? []);
  }
  return [...new Set(files.toSorted().map((file) => read(join(dir, file)).trim()))];
}

const seen = new Set();
function visit(from, names) {
  for (const name of names.filter((candidate) => !(candidate in unbundled))) {
    const found = realpathSync(findPackageJSON(name, pathToFileURL(from)));
    if (seen.has(found)) continue;
    seen.add(found);
    const { version, license, author, dependencies = {} } = JSON.parse(read(found));
    if (!name.startsWith("@ancalagon/")) {
      const text =
        licencesIn(dirname(found)).join("\n\n") ||
        `${author ? `By ${author.name ?? author}. ` : ""}It ships no licence file.`;
      console.log(`## ${name} ${version} (${license})\n\n${text}\n`);
    }
    visit(found, Object.keys(dependencies));
  }
}

console.log(`# Code by others that ${own.name} may include\n`);
visit(manifest, named.length > 0 ? named : Object.keys(own.devDependencies));

// Prints the licences of all the packages that the bundle may hold code of.
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const manifest = resolve("package.json");
const read = (path) => readFileSync(path, "utf8");

const texts = new Map();
function visit(path, names) {
  for (const name of names) {
    const found = realpathSync(findPackageJSON(name, pathToFileURL(path)) ?? name);
    const { version, license, dependencies = {} } = JSON.parse(read(found));
    const title = `${name} ${version} (${license})`;
    if (texts.has(title)) continue;
    const files = readdirSync(dirname(found)).filter((file) => /^(licen[sc]e|notice|copying)/i.test(file));
    texts.set(title, files.map((file) => read(join(dirname(found), file))).join("\n"));
    visit(found, Object.keys(dependencies));
  }
}
visit(manifest, Object.keys(JSON.parse(read(manifest)).devDependencies));
const theirs = [...texts].filter(([title]) => !title.startsWith("@ancalagon/"));
console.log(theirs.map(([title, text]) => `## ${title}\n\n${text}`).join("\n\n"));

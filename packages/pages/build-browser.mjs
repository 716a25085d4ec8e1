// Writes the pages' script and style as strings in one module, so that a bundle of this package needs no other file.
import { writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const built = (entry) =>
  buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false, target: "es2022" }).outputFiles[0].text;

const parts = { script: built("browser/main.ts"), style: built("browser/style.css") };
const lines = Object.entries(parts).map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};\n`);
writeFileSync("dist/browser.js", lines.join(""));

// Writes the site's script and style as strings in one module, so that a bundle of this package needs no other file.
import { writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

// From the source of contracts, only the few functions that are used come along, and none of those needs Node.
const options = {
  bundle: true,
  minify: true,
  write: false,
  target: "es2022",
  external: ["node:*"],
  alias: { "@ancalagon/contracts": "../contracts/src/index.ts" },
};
const built = (entry) => buildSync({ ...options, entryPoints: [entry] }).outputFiles[0].text;

const parts = { script: built("browser/main.ts"), style: built("browser/style.css") };
const lines = Object.entries(parts).map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};\n`);
writeFileSync("dist/site.js", lines.join(""));

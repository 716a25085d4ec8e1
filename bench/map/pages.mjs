// Times the heaviest pages of a map's site in Chromium, each from a fresh tab until it is drawn. Usage: node pages.mjs MAP_FOLDER
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../tests/support/chromium.ts";

const [folder] = process.argv.slice(2);
const { files, references } = JSON.parse(readFileSync(join(folder, "map.json"), "utf8"));

const pickMost = (ids, count) =>
  [...Map.groupBy(ids, (id) => id)]
    .toSorted((a, b) => b[1].length - a[1].length)
    .slice(0, count)
    .map(([id]) => id);
const longest = files.toSorted((a, b) => b.lines - a.lines).slice(0, 3);
const busiest = [
  ...pickMost(
    references.map(({ path }) => path),
    3,
  ),
  ...pickMost(
    references.flatMap(({ to }) => to),
    3,
  ),
  ...pickMost(
    references.map(({ from }) => from),
    3,
  ),
];
const symbols = new Set([...longest.map(({ path }) => path), ...busiest]);
const addresses = [
  "top",
  "page=files/",
  "page=unused",
  "search=e",
  ...[...symbols].map((id) => `symbol=${encodeURIComponent(id)}`),
];

const browser = await launchChromium();
async function time(address) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.goto(`${pathToFileURL(join(folder, "index.html")).href}#${address}`);
  const ms = await page.evaluate(`new Promise((resolve) => {
    const isDrawn = () => [...document.querySelectorAll("h1, #page .notice")].some((part) => part.checkVisibility());
    const look = () => (isDrawn() ? requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))) : setTimeout(look, 5));
    look();
  })`);
  await page.close();
  return ms;
}
// The browser's own start is not counted.
await time("top");
let slowest = 0;
for (const address of addresses) {
  const times = [await time(address), await time(address), await time(address)].toSorted((a, b) => a - b);
  slowest = Math.max(slowest, times[1]);
  console.log(`${times[1].toFixed(0).padStart(6)} ms  ${decodeURIComponent(address)}`);
}
await browser.close();
console.log(`The slowest median is ${slowest.toFixed(0)} ms (target 1000${slowest > 1000 ? ", MISSED" : ""}).`);
if (slowest > 1000) process.exitCode = 1;

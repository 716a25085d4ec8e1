// Maps a copy of a system with a scripted model on loopback, and checks what `map --model` promises. Usage: node model.mjs FOLDER
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { scriptedServer } from "../../packages/testing/dist/index.js";
import { describer } from "../../tests/map/describer.ts";
import { BIN, SCRATCH } from "../graph/score.mjs";

const HEADERS = {
  "**/*.{c,h}": "/* A new header. */\n",
  "**/*.{cbl,cpy,CBL,CPY}": "      * A new header.\n",
  "**/*.py": "# A new header.\n",
};

const folder = join(SCRATCH, "system");
cpSync(process.argv[2], folder, { recursive: true });
let onRequest = () => undefined;
await using server = await scriptedServer((request) => onRequest() ?? describer(request));
const env = { PATH: process.env.PATH, HOME: SCRATCH, OPENAI_BASE_URL: server.url };

function start(...flags) {
  server.requests.length = 0;
  const args = [BIN, "map", folder, "--model", "scripted", "--json", ...flags];
  return spawn(process.execPath, args, { cwd: SCRATCH, env, stdio: ["ignore", "pipe", "ignore"] });
}

async function map(...flags) {
  const began = performance.now();
  const result = JSON.parse(await text(start(...flags).stdout));
  return {
    ...result,
    seconds: Math.round((performance.now() - began) / 1000),
    prompts: server.requests.map(({ body }) => JSON.stringify([body.messages, body.tools])),
  };
}

function report(title, value, isMet = true) {
  console.log(`${title.padEnd(44)}${value}${isMet ? "" : "  MISSED"}`);
  if (!isMet) process.exitCode = 1;
}

const forecast = await map("--dry-run");
const first = await map();
const { files } = JSON.parse(readFileSync(first.map, "utf8"));
const source = files
  .filter(({ status }) => status !== "skipped")
  .reduce((sum, { path }) => sum + statSync(join(folder, path)).size, 0);
const sent = first.prompts.join("").length;
const { units, gaps } = first.described;
report(
  "Units described, and gaps",
  `${units.described} of ${units.total}, ${gaps.length}`,
  units.described + gaps.length >= units.total,
);
report("Asks, and the forecast", `${first.prompts.length}, ${forecast.asks}`);
report("Prompts against the source", (sent / source).toFixed(2), sent <= 2 * source);
const error = forecast.input_tokens / (sent / 4) - 1;
report("Error of the forecast's tokens", `${(error * 100).toFixed(1)}%`, Math.abs(error) <= 0.2);
report("Seconds", first.seconds);

for (const [glob, header] of Object.entries(HEADERS)) {
  for (const path of globSync(join(folder, glob)))
    writeFileSync(path, Buffer.concat([Buffer.from(header), readFileSync(path)]));
}
const again = await map();
report(
  "Asks after a header in every file, seconds",
  `${again.prompts.length}, ${again.seconds}`,
  again.prompts.length === 0,
);

// From half-way on no request is answered, so once the last reply has been saved, the kill can lose none.
const killed = start("--fresh");
const half = Math.floor(first.prompts.length / 2);
let timer;
onRequest = () => {
  if (server.requests.length <= half) return undefined;
  timer ??= setTimeout(() => killed.kill("SIGKILL"), 2000);
  return new Promise(() => undefined);
};
await once(killed, "exit");
const answered = new Set(server.requests.slice(0, half).map(({ body }) => JSON.stringify([body.messages, body.tools])));
onRequest = () => undefined;
const rest = await map();
const repeated = rest.prompts.filter((prompt) => answered.has(prompt)).length;
report(
  "Answered asks repeated after SIGKILL",
  `${repeated} of ${half}`,
  repeated === 0 && half + rest.prompts.length === first.prompts.length,
);

// One agent host with a loopback model of its own. With "stand-in", its worker is a shell that writes an outcome and ends.
import { HOST } from "../../apps/worker/dist/index.js";
import { hostAgents } from "../../packages/spawner-bullmq/dist/index.js";
import { startModel } from "../speed/model.mjs";

const WORKERS = {
  "stand-in": ["sh", "-c", `echo '{"kind":"completed","summary":""}' > "$1/outcome-$2.json"`, "sh"],
  real: [process.execPath, `${import.meta.dirname}/../../apps/cli/dist/worker.js`],
};
const [kind, concurrency] = process.argv.slice(2);

using model = await startModel();
process.env.OPENAI_BASE_URL = model.url;
const stop = new AbortController();
process.on("disconnect", () => stop.abort());

await hostAgents(
  { ...HOST, env: process.env, workerCommand: WORKERS[kind] },
  {
    config: { bus: { url_env: "BUS_URL" } },
    concurrency: Number(concurrency),
    signal: stop.signal,
    kill: stop.signal,
    log: (line) => line.includes("serves") && process.send("ready"),
  },
);

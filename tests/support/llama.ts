import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BLANK_MODEL } from "./blank-model.ts";
import { until } from "./cli.ts";

/** The path of llama.cpp's `llama-server`, if there is one to test against. */
export const LLAMA_SERVER = process.env.LLAMA_SERVER;

/** Starts llama-server on a free port with the blank model, and resolves once it is ready. */
export async function startLlama(contextTokens) {
  const dir = mkdtempSync(join(tmpdir(), "llama-"));
  writeFileSync(join(dir, "blank.gguf"), BLANK_MODEL);
  const args = `-m blank.gguf --host 127.0.0.1 --port 0 -c ${contextTokens} -np 1 -t 1 --temp 0 --jinja --offline`;
  const server = spawn(LLAMA_SERVER, args.split(" "), { cwd: dir, stdio: ["ignore", "ignore", "pipe"] });
  await once(server, "spawn");
  const closed = once(server, "close");
  let log = "";
  server.stderr.setEncoding("utf8").on("data", (text) => (log += text));
  const origin = await until(() => {
    if (server.exitCode !== null || server.signalCode !== null) throw new Error(`llama-server ended:\n${log}`);
    return /listening on (http:\/\/127\.0\.0\.1:\d+)\s/.exec(log)?.[1];
  });
  await until(async () => (await fetch(`${origin}/health`)).ok);
  return {
    url: `${origin}/v1`,
    async stop() {
      server.kill("SIGKILL");
      await closed;
      rmSync(dir, { recursive: true });
    },
  };
}

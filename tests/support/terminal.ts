import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished } from "vitest";
import { BIN, until } from "./cli.ts";

export const [CTRL_C, CTRL_D, ENTER] = ["\u0003", "\u0004", "\r"];

/** The `script` of other systems takes other arguments. */
export const HAS_TERMINAL = process.platform === "linux";

const quote = (word) => `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** Starts the command in a project, on a real pseudo-terminal. */
export function onTerminal(p, ...args) {
  const command = `stty cols 200 rows 50; exec ${[process.execPath, BIN, ...args].map(quote).join(" ")}`;
  const child = spawn("script", ["-qec", command, "/dev/null"], { cwd: p.dir, env: { ...p.env, TERM: "xterm" } });
  onTestFinished(() => void child.kill("SIGKILL"));
  let [raw, seen] = ["", 0];
  child.stdout.setEncoding("utf8").on("data", (text) => (raw += text));
  const readScreen = () => stripVTControlCharacters(raw).replaceAll("\r", "");
  const ended = once(child, "close").then(([code]) => ({ code, screen: readScreen(), raw }));

  /** Waits for `text` to appear after whatever was last waited for. */
  async function see(text) {
    await until(() => readScreen().includes(text, seen) || child.exitCode !== null);
    if (!readScreen().includes(text, seen)) throw new Error(`It ended without showing ${text}:\n${readScreen()}`);
    seen = readScreen().indexOf(text, seen) + text.length;
  }

  const type = (keys) => void child.stdin.write(keys);
  return { see, type, ended, reply: (text, keys) => see(text).then(() => type(keys)) };
}

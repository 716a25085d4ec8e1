import { spawnSync } from "node:child_process";
import { errorCode, PurePath } from "@ancalagon/fs";
import { confineWithBubblewrap } from "./bubblewrap.ts";
import type { Command } from "./run-command.ts";
import { confineWithSeatbelt } from "./seatbelt.ts";
import type { VisibleFiles } from "./visible-files.ts";

/** Changes `command` so that it sees only `view` and the system's programs, and has no network. */
export function confine(command: Command, view: VisibleFiles): Command {
  return (process.platform === "darwin" ? confineWithSeatbelt : confineWithBubblewrap)(command, view);
}

function checkBubblewrapVersion(): string | undefined {
  const { stdout } = spawnSync("bwrap", ["--help"], { env: { PATH: process.env.PATH }, encoding: "utf8" });
  if (stdout.includes("--bind-fd")) return undefined;
  return "this bubblewrap has no --bind-fd, so it cannot mount a folder safely. Update it, to 0.10 or to your system's latest package";
}

const ALLOW_NAMESPACES =
  "Allow bubblewrap to make user namespaces. Most containers forbid it, and so does AppArmor on Ubuntu 24.04, where this mends it: " +
  "`sudo apt install apparmor-profiles && sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && sudo systemctl reload apparmor`";

/** The sandbox has worked with this PATH. It is not tried again for each role and each attempt that this process loads. */
let provenPath: { readonly value: string | undefined } | undefined;

/** Tries to confine a command that does nothing. If that fails, returns why and what to do about it. */
export function findSandboxFault(): string | undefined {
  if (provenPath && provenPath.value === process.env.PATH) return undefined;
  const fault = probeSandbox();
  if (fault === undefined) provenPath = { value: process.env.PATH };
  return fault;
}

function probeSandbox(): string | undefined {
  if (process.platform !== "linux" && process.platform !== "darwin") {
    return `there is no sandbox for ${process.platform}. Run on Linux (WSL 2 will do) or macOS`;
  }
  const limits = { timeoutMs: 20_000, maxBytes: 2 ** 16 };
  const nothing = { program: "/bin/sh", args: ["-c", ":"], cwd: PurePath.of("/"), ...limits };
  const probe = confine(nothing, { mounts: [], scratch: false });
  const { status, error, stderr } = spawnSync(probe.program, probe.args, {
    env: { PATH: process.env.PATH },
    timeout: probe.timeoutMs,
    encoding: "utf8",
  });
  if (status === 0) return process.platform === "linux" ? checkBubblewrapVersion() : undefined;
  if (errorCode(error) === "ENOENT") {
    return "bubblewrap is not installed. Install it, as with `apt install bubblewrap` or `dnf install bubblewrap`";
  }
  const remedy = process.platform === "linux" ? ALLOW_NAMESPACES : "One sandbox cannot start inside another";
  return `the sandbox does not start here (${error?.message ?? stderr.trim()}). ${remedy}`;
}

import { SYSTEM_CLOCK, taskFiles, type Worker } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";

/** One attempt, as a spawner is told of it. */
export interface Attempt {
  readonly taskDir: string;
  readonly agent: number;
}

/** How the conformance suite directs a spawner's child, which must wait until it is told how to end. */
export interface Puppet {
  /** Whether the child has begun, and is waiting to be told. */
  isAtWork(attempt: Attempt): boolean | Promise<boolean>;
  /** Has it write its outcome and end. Also called for a child that was killed. */
  finish(attempt: Attempt): void | Promise<void>;
  /** Has it end with no outcome. */
  crash(attempt: Attempt): void | Promise<void>;
}

const OUTCOME = JSON.stringify({ kind: "completed", summary: "done" });

const SCRIPT = `cd "$1" && : > working || exit 1
until [ -e finish ]; do [ -e working ] || exit 1; sleep 0.02; done
echo '${OUTCOME}' > draft && mv draft "outcome-$2.json" && rm working`;

const sign = (taskDir: string, name: "working" | "finish") => PurePath.of(taskDir).join(name);
const isThere = (path: PurePath) => DISK.stat(path).kind === "file";

/** Stands in for Ancalagon's worker. It hears through its task's folder, so it works on any host that sees that. */
export const STAND_IN: Worker = {
  command: ["sh", "-c", SCRIPT, "stand-in"],
  async run(taskDir, agent, killed) {
    DISK.write(sign(taskDir, "working"), "");
    do {
      await SYSTEM_CLOCK.sleep(20);
      killed.throwIfAborted();
      if (!isThere(sign(taskDir, "working"))) throw new Error("The stand-in was told to crash.");
    } while (!isThere(sign(taskDir, "finish")));
    DISK.write(taskFiles(PurePath.of(taskDir)).outcome(agent), OUTCOME);
    DISK.remove(sign(taskDir, "working"));
  },
};

/** Directs `STAND_IN`. */
export const STAND_IN_PUPPET: Puppet = {
  isAtWork: ({ taskDir }) => isThere(sign(taskDir, "working")),
  finish: ({ taskDir }) => DISK.write(sign(taskDir, "finish"), ""),
  crash: ({ taskDir }) => DISK.remove(sign(taskDir, "working")),
};

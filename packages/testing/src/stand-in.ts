import { SYSTEM_CLOCK, taskFiles, type Worker } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";

/** One attempt, as a spawner is told of it. */
export interface AttemptAddress {
  readonly taskDir: string;
  readonly agent: number;
}

/** How the conformance suite directs a spawner's child, which must wait until it is told how to end. */
export interface Puppet {
  /** Returns true if the child has begun, and is waiting to be told how to end. */
  isAtWork(attempt: AttemptAddress): boolean | Promise<boolean>;
  /** Tells the child to write its outcome and end. The suite also calls this for a child that was killed. */
  finish(attempt: AttemptAddress): void | Promise<void>;
  /** Tells the child to end with no outcome. */
  crash(attempt: AttemptAddress): void | Promise<void>;
}

const OUTCOME = JSON.stringify({ kind: "completed", summary: "done" });

const SCRIPT = `cd "$1" && : > working || exit 1
until [ -e finish ]; do [ -e working ] || exit 1; sleep 0.02; done
echo '${OUTCOME}' > draft && mv draft "outcome-$2.json" && rm working`;

const locateMarker = (taskDir: string, name: "working" | "finish") => PurePath.of(taskDir).join(name);
const isThere = (path: PurePath) => DISK.stat(path).kind === "file";

/** Stands in for Ancalagon's worker. It is directed by files in its task's folder, so it works on any machine that sees them. */
export const STAND_IN: Worker = {
  command: ["sh", "-c", SCRIPT, "stand-in"],
  async run(taskDir, agent, killed) {
    DISK.write(locateMarker(taskDir, "working"), "");
    do {
      await SYSTEM_CLOCK.sleep(20);
      killed.throwIfAborted();
      if (!isThere(locateMarker(taskDir, "working"))) throw new Error("The stand-in was told to crash.");
    } while (!isThere(locateMarker(taskDir, "finish")));
    DISK.write(taskFiles(PurePath.of(taskDir)).outcome(agent), OUTCOME);
    DISK.remove(locateMarker(taskDir, "working"));
  },
};

/** Directs `STAND_IN`. */
export const STAND_IN_PUPPET: Puppet = {
  isAtWork: ({ taskDir }) => isThere(locateMarker(taskDir, "working")),
  finish: ({ taskDir }) => DISK.write(locateMarker(taskDir, "finish"), ""),
  crash: ({ taskDir }) => DISK.remove(locateMarker(taskDir, "working")),
};

import { SYSTEM_CLOCK, taskFiles, type Worker } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";

/** One attempt, as a spawner is told of it. */
export interface Attempt {
  readonly taskDir: string;
  readonly agent: number;
}

/** How the conformance suite directs a spawner's child, which must wait until it is told how to end. */
export interface Puppet {
  /** How often the child has begun its work. */
  starts(attempt: Attempt): number | Promise<number>;
  /** Has it write its outcome and end. Also called for a child that was killed. */
  finish(attempt: Attempt): void | Promise<void>;
  /** Has it end with no outcome. */
  crash(attempt: Attempt): void | Promise<void>;
}

const OUTCOME = JSON.stringify({ kind: "completed", summary: "done" });

const SCRIPT = `cd "$1" && printf . >> starts || exit 1
until [ -e finish ]; do [ -e starts ] && [ ! -e crash ] || exit 1; sleep 0.02; done
echo '${OUTCOME}' > draft && mv draft "outcome-$2.json"`;

const has = (dir: PurePath, name: string) => DISK.stat(dir.join(name)).kind === "file";

/** Stands in for Ancalagon's worker. It hears through its task's folder, so it works on any host that sees that. */
export const STAND_IN: Worker = {
  command: ["sh", "-c", SCRIPT, "stand-in"],
  async run(taskDir, agent, killed) {
    const dir = PurePath.of(taskDir);
    DISK.append(dir.join("starts"), ".");
    while (!has(dir, "finish")) {
      if (has(dir, "crash") || !has(dir, "starts")) throw new Error("The stand-in was told to crash.");
      await SYSTEM_CLOCK.sleep(20);
      killed.throwIfAborted();
    }
    DISK.write(taskFiles(dir).outcome(agent), OUTCOME);
  },
};

/** Directs `STAND_IN`. */
export const STAND_IN_PUPPET: Puppet = {
  starts: ({ taskDir }) => DISK.stat(PurePath.of(taskDir).join("starts")).size,
  finish: ({ taskDir }) => DISK.write(PurePath.of(taskDir).join("finish"), ""),
  crash: ({ taskDir }) => DISK.write(PurePath.of(taskDir).join("crash"), ""),
};

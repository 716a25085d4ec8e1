import { inspect } from "node:util";
import { ANSWERED, isAmong, isRefusal, RETRYABLE } from "@ancalagon/contracts";
import { errorCode, errorMessage } from "@ancalagon/fs";
import { BusError, UsageError, type RunState } from "@ancalagon/runtime";
import { CommanderError } from "commander";
import { tell } from "./terminal.ts";

export const EXIT = { answered: 0, failed: 1, usage: 2, waiting: 3, partial: 4 } as const;

/** Returns the exit code of a run that has come to rest. An answer counts for more than the code of an interrupt. */
export function chooseExitCode({ outcome: { kind }, partial }: RunState, interrupted?: number): number {
  if (isAmong(ANSWERED, kind)) return partial === undefined ? EXIT.answered : EXIT.partial;
  return interrupted ?? (isAmong([...RETRYABLE, "cancelled"], kind) ? EXIT.failed : EXIT.waiting);
}

const KEPT =
  "What was saved before this is kept. Mend the cause (a full disk?), then give the command again with --run-dir.";

const OLD_GLIBC =
  "The SQLite library that comes with Ancalagon needs glibc 2.34 or later. Use a newer system or container, such as Ubuntu 22.04 or Debian 12, or compile it here: run `npx node-gyp rebuild --release --force_build=1` in the installed node_modules/better-sqlite3.";

/** Only a bug of ours gets a stack trace. */
function describeFailure(error: unknown): string {
  const [code, message] = [errorCode(error), errorMessage(error)];
  if (/GLIBC(XX)?_[\d.]+. not found/.test(message)) return OLD_GLIBC;
  if (error instanceof BusError) return `${message}\n${KEPT}`;
  if (/^SQLITE_(NOTADB|CORRUPT)/.test(code))
    return `The run's bus.db is damaged: ${message}. Restore it from a copy, or start a new run.`;
  if (/^(E[A-Z]+|SQLITE_\w+)$/.test(code))
    return `The run's files could not be read or written: ${message} (${code}).\n${KEPT}`;
  return error instanceof Error && ["DamagedFile", "SpawnerError"].includes(error.name) ? message : inspect(error);
}

/** Says what went wrong, unless Commander has, and returns the exit code. */
export function explainFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.usage;
  const isUsage = error instanceof UsageError || isRefusal(error);
  tell(isUsage ? error.message : describeFailure(error));
  return isUsage ? EXIT.usage : EXIT.failed;
}

import { makeFailure, type Ending } from "@ancalagon/contracts";
import { errorCode, errorMessage } from "@ancalagon/fs";
import type { Attempt } from "./attempt.ts";

const MACHINE_FAULT = /^(ENOSPC|EDQUOT|EFBIG|EIO|EROFS|EMFILE|ENFILE|SQLITE_(FULL|IOERR|BUSY|READONLY|CANTOPEN).*)$/;

/** Returns whether the disk or the database let us down, and the same step could work later. */
const isMachineFault = (error: unknown) => MACHINE_FAULT.test(errorCode(error));

/** Describes what a role's own function threw. A stop, or a fault of the machine, is not its doing and is thrown on. */
export function describeUserError({ signal, workspace }: Attempt, error: unknown): string {
  if (signal.aborted || isMachineFault(error)) throw error;
  return workspace.relativise(errorMessage(error));
}

/** Returns the pause of an attempt whose model call a limit forbade, or whose model is down. */
export function pauseForModel({ kind, reason }: { readonly kind: string; readonly reason: string }): Ending {
  return { kind: "paused", cause: kind === "barred" ? "limit" : "model", summary: reason };
}

/** Returns the ending of an attempt that `error` cut short. All that it had saved stays, for the next attempt to go on from. */
export function toEnding(error: unknown, signal: AbortSignal): Ending {
  if (signal.aborted) return { kind: "paused", cause: "stopped", summary: errorMessage(signal.reason) };
  if (isMachineFault(error) || /^E(ACCES|PERM)$/.test(errorCode(error))) {
    const summary = `The run's files could not be written: ${errorMessage(error)}. Mend that, then continue the run.`;
    return { kind: "paused", cause: "machine", summary };
  }
  return makeFailure(errorMessage(error));
}

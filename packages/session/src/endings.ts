import { failure, type Ending } from "@ancalagon/contracts";
import { codeOf, messageOf } from "@ancalagon/fs";

const MACHINE_FAULT = /^(ENOSPC|EDQUOT|EFBIG|EIO|EROFS|EMFILE|ENFILE|SQLITE_(FULL|IOERR|BUSY|READONLY|CANTOPEN).*)$/;

/** True when the disk or the database let us down, and the same step could work later. */
export function isMachineFault(error: unknown): boolean {
  return MACHINE_FAULT.test(codeOf(error));
}

/** Returns the pause of an attempt whose model call a limit forbade, or whose model is down. */
export function pauseForModel({ kind, reason }: { readonly kind: string; readonly reason: string }): Ending {
  return { kind: "paused", cause: kind === "barred" ? "limit" : "model", summary: reason };
}

/** The ending of an attempt that `error` cut short. All that it had saved stays, for the next attempt to go on from. */
export function endingFor(error: unknown, signal: AbortSignal): Ending {
  if (signal.aborted) return { kind: "paused", cause: "stopped", summary: messageOf(signal.reason) };
  if (isMachineFault(error) || /^E(ACCES|PERM)$/.test(codeOf(error))) {
    return {
      kind: "paused",
      cause: "machine",
      summary: `The run's files could not be written: ${messageOf(error)}. Mend that, then continue the run.`,
    };
  }
  return failure(messageOf(error));
}

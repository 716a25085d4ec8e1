import { isAmong, LIVE, type Status } from "@ancalagon/contracts";

/** Returns true if an attempt may go from one status to the other. An ending is final: going on takes a new attempt. */
export function mayFollow(from: Status, to: Status): boolean {
  switch (from) {
    case "queued":
      return isAmong(["claimed", "cancelled", "paused"], to);
    case "claimed":
      return isAmong(["running", "cancelled", "paused", "crashed"], to);
    case "running":
      return !isAmong(LIVE, to);
    default:
      return false;
  }
}

const NEWLINE = 0x0a;

/** A disk loses whole sectors, which have a multiple of this many bytes. */
const SECTOR = 512;

/** Returns where a loss of power left zeros, if it did. No line holds a zero, and any other run of them is damage. */
function findHole(bytes: Buffer): number | undefined {
  const start = bytes.indexOf(0);
  if (start === -1) return undefined;
  const length = bytes.subarray(start).findIndex((byte) => byte !== 0);
  return length === -1 || (start + length) % SECTOR === 0 ? start : undefined;
}

/**
 * Returns where a journal's sound lines end, and the lines that follow a hole. A loss of power can leave one in any part that
 * was not yet synced. It is no such hole if a later line `isSyncedAtOnce` and has another after it.
 */
export function findTornEnd(bytes: Buffer, isSyncedAtOnce: (line: string) => boolean) {
  const hole = findHole(bytes);
  const later = hole === undefined ? [] : bytes.subarray(hole).toString().trimEnd().split("\n").slice(1);
  const isLost = !later.slice(0, -1).some(isSyncedAtOnce);
  return { end: bytes.subarray(0, isLost ? hole : undefined).lastIndexOf(NEWLINE) + 1, later };
}

import { formatNumber } from "@ancalagon/contracts";

/** A view lies in at most so many others, itself included. */
export const MOST_DEPTH = 8;

export const MOST_FILES = 200_000;

/** A converter has so long for one file, and its process so much memory. */
export const SECONDS = 120;
export const MEMORY_BYTES = 3 * 2 ** 30;

/** A format that holds its whole source in memory takes no larger one. */
export const MOST_HELD_BYTES = 512 * 2 ** 20;

/** Each file counts as so much more, so that empty files are not free. */
export const BYTES_FOR_EACH_FILE = 1024;

/** Returns how much the view of a file of this size may hold. Deflate can reach 1,000 times, and real files seldom 20. */
export function findMostBytes(size: number): number {
  return Math.min(Math.max(200 * size, 256 * 2 ** 20), 64 * 2 ** 30);
}

export const formatMib = (bytes: number) => `${Math.round(bytes / 2 ** 20).toLocaleString("en-US")} MiB`;

export const describeBomb = (mostBytes: number) =>
  `it unpacks to more than the limit of ${formatMib(mostBytes)} for this file, as a zip bomb does`;

export const describeTooMany = () => `it has more than the limit of ${formatNumber(MOST_FILES)} members`;

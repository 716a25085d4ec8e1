import { formatCount, formatNumber, head } from "@ancalagon/contracts";
import { closest, distance } from "fastest-levenshtein";

/** Something wrong in a config: its key path, and what to do about it. */
export interface Fault {
  readonly key: string;
  readonly message: string;
}

/** The command or its configuration is wrong, and nothing was started or changed. */
export class UsageError extends Error {
  override readonly name: string = "UsageError";
}

const [MOST_PRINTED, MOST_CHOICES] = [50, 100];
const [LONGEST_KEY, LONGEST_MESSAGE] = [200, 4000];

const shorten = (text: string, length: number) => (text.length > length ? `${head(text, length)}…` : text);

function describeFault({ key, message }: Fault): string {
  return `  ${shorten(key, LONGEST_KEY)}: ${shorten(message, LONGEST_MESSAGE).replaceAll("\n", "\n    ")}`;
}

/** Carries every fault of one config. The message shows the first fifty. */
export class ConfigError extends UsageError {
  override readonly name = "ConfigError";
  readonly faults: readonly Fault[];

  constructor(source: string, faults: readonly Fault[]) {
    const lines = faults.slice(0, MOST_PRINTED).map(describeFault);
    if (faults.length > MOST_PRINTED) lines.push(`  and ${formatNumber(faults.length - MOST_PRINTED)} more`);
    super([`${source} has ${formatCount(faults.length, "fault")}:`, ...lines].join("\n"));
    this.faults = faults;
  }
}

/** Returns whether `name` could be `known` mistyped. */
export function isNear(name: string, known: string): boolean {
  return distance(name, known) <= Math.max(2, name.length / 2);
}

/** Points from an unknown name to the nearest known one, or lists them all when none is near. */
export function suggestName(name: string, known: readonly string[]): string {
  if (known.length === 0) return "There are none.";
  const nearest = closest(name, [...known]);
  if (isNear(name, nearest)) return `Did you mean ${nearest}?`;
  const choices = known.length > MOST_CHOICES ? [...known.slice(0, MOST_CHOICES), "…"] : known;
  return `The nearest is ${nearest}; the choices are ${choices.join(", ")}.`;
}

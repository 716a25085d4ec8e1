import { counted } from "@ancalagon/contracts";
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

/** Every fault of one config, at once. */
export class ConfigError extends UsageError {
  override readonly name = "ConfigError";
  readonly faults: readonly Fault[];

  constructor(source: string, faults: readonly Fault[]) {
    const lines = faults.map(({ key, message }) => `  ${key}: ${message.replaceAll("\n", "\n    ")}`);
    super([`${source} has ${counted(faults.length, "fault")}:`, ...lines].join("\n"));
    this.faults = faults;
  }
}

/** A pointer from a name that is not known to the nearest that is, or to all of them when none is near. */
export function suggestion(name: string, known: readonly string[]): string {
  if (known.length === 0) return "There are none.";
  const nearest = closest(name, [...known]);
  const isNear = distance(name, nearest) <= Math.max(2, name.length / 2);
  return isNear ? `Did you mean ${nearest}?` : `The nearest is ${nearest}; the choices are ${known.join(", ")}.`;
}

import { inspect } from "node:util";

/** Returns the system's code for an error, such as "ENOSPC", or "" if it has none. */
export function errorCode(error: unknown): string {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : "";
}

/** Returns the message of whatever was thrown, even if that is no Error. */
export function errorMessage(error: unknown): string {
  if (error instanceof Error) return error.message;
  return typeof error === "string" ? error : inspect(error);
}

/** Runs `action`. If it throws one of the system errors in `codes`, returns `otherwise` instead. */
export function catchCodes<T, U>(codes: readonly string[], action: () => T, otherwise: U): T | U {
  try {
    return action();
  } catch (error) {
    if (codes.includes(errorCode(error))) return otherwise;
    throw error;
  }
}

/** Returns what `action` gives, or undefined if the system refuses it. Any other error is passed on. */
export function tryTo<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (errorCode(error) === "") throw error;
    return undefined;
  }
}

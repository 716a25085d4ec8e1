/** A database server could not be reached, or turned a request down. The message holds no password. */
export class BusError extends Error {
  override readonly name = "BusError";
}

// The sandbox is what confines a program. These guards only report an honest mistake on the line that made it.

const CLOCK = "reads the clock, and a walk must go the same way on every run. Pass a date in the input";
const CHANCE = "is random, and a walk must go the same way on every run";
const OUTSIDE = "is not available. A walk reaches files and models only through its second argument";

const GLOBALS = {
  performance: CLOCK,
  Temporal: CLOCK,
  setTimeout: CLOCK,
  setInterval: CLOCK,
  setImmediate: CLOCK,
  crypto: CHANCE,
  process: OUTSIDE,
  require: OUTSIDE,
  fetch: OUTSIDE,
  WebSocket: OUTSIDE,
};

function refuse(name: string, why: string): never {
  throw new Error(`${name} ${why}.`);
}

/** Makes the clock, chance and the outside world throw when they are touched, and `console` do nothing. */
export function forbidNondeterminism(): void {
  for (const [name, why] of Object.entries(GLOBALS)) {
    // Redefining one of Node's lazy globals would first load all that is behind it.
    Reflect.deleteProperty(globalThis, name);
    Object.defineProperty(globalThis, name, { get: () => refuse(name, why) });
  }
  Math.random = () => refuse("Math.random()", CHANCE);
  Date.now = () => refuse("Date.now()", CLOCK);
  Object.defineProperty(Intl, "DateTimeFormat", { get: () => refuse("Intl.DateTimeFormat", CLOCK) });
  globalThis.Date = new Proxy(Date, {
    apply: () => refuse("Date()", CLOCK),
    construct: (target, args: [number]) => (Object.hasOwn(args, 0) ? new target(...args) : refuse("new Date()", CLOCK)),
  });
  globalThis.console = new Proxy(console, { get: () => () => undefined });
}

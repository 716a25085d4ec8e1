/** The imports under way. They share one listener, since Node warns of more than ten. */
const pending = new Set<(error: Error) => void>();

function failAll(): void {
  for (const fail of pending) setImmediate(fail, new Error("it awaits a promise that nothing will ever settle"));
}

/** Imports a module. If its top level waits for ever, this rejects, where Node would exit without naming the module. */
export function importOrFail(url: string): Promise<unknown> {
  const { promise, resolve, reject } = Promise.withResolvers<unknown>();
  if (pending.size === 0) process.on("beforeExit", failAll);
  pending.add(reject);
  import(url).then(resolve, reject);
  return promise.finally(() => {
    pending.delete(reject);
    if (pending.size === 0) process.off("beforeExit", failAll);
  });
}

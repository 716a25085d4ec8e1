type Closable = { close(): Promise<void> };

/** Opens one thing for each key, when it is first asked for, and closes them all together. */
export class Pool<T extends Closable | Promise<Closable>> {
  readonly #items = new Map<string, T>();

  get(key: string, open: () => T): T {
    const item = this.#items.get(key) ?? open();
    this.#items.set(key, item);
    return item;
  }

  async close(): Promise<void> {
    for (const item of await Promise.all(this.#items.values())) await item.close();
  }
}

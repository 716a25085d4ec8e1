/** Returns `make`, except that it works once for each object. That object must not change, and its result is freed with it. */
export function memoize<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = make(key)));
    return value;
  };
}

/**
 * Returns a function that maps one list after another, and keeps the result of each item that has kept its place. Each request
 * repeats nearly all the messages of the last, and to compare two places costs less than a look-up by `memoize`.
 */
export function mapChanges<Item, Result>(
  convert: (item: Item) => Result,
): (items: readonly Item[]) => readonly Result[] {
  let last: { readonly items: readonly Item[]; readonly results: readonly Result[] } = { items: [], results: [] };
  return (items) => {
    const results = items.map((item, at) => (item === last.items[at] ? last.results[at] : undefined) ?? convert(item));
    last = { items: [...items], results };
    return results;
  };
}

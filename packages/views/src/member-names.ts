const LONGEST_NAME = 250;
const LONGEST_PATH = 1024;

export type Naming = { readonly path: string; readonly why?: string };

function findFault(names: readonly string[]): string | undefined {
  if (names.includes("..")) return "its name leads out of the archive";
  if (names.length === 0 || names.some((name) => name.includes("\0"))) return "its name is empty or holds a NUL";
  const isLong = (text: string, most: number) => Buffer.byteLength(text) > most;
  const isTooLong = isLong(names.join("/"), LONGEST_PATH) || names.some((name) => isLong(name, LONGEST_NAME));
  return isTooLong ? "its name is too long" : undefined;
}

/** Returns a name as a view has it: with no leading slash, and with each accent written in one way. */
export function tidyPath(given: string): string {
  const names = given.toWellFormed().normalize().split("/");
  return names.filter((name) => name !== "" && name !== ".").join("/");
}

/** This gives each file of one view a path of its own, or says why it can have none. */
export class MemberNames {
  /** This counts the files that asked for each path. */
  readonly #files = new Map<string, number>();
  readonly #folders = new Set<string>();

  claim(given: string): Naming {
    const wanted = tidyPath(given);
    const names = wanted === "" ? [] : wanted.split("/");
    const why = findFault(names);
    if (why !== undefined) return { path: wanted.slice(0, LONGEST_PATH), why };
    const above = names.slice(1).map((_, index) => names.slice(0, index + 1).join("/"));
    if (above.some((folder) => this.#files.has(folder))) return { path: wanted, why: "a file has its folder's name" };
    for (const folder of above) this.#folders.add(folder);

    // Programs differ on which of two members of one name they take, so both are shown.
    let [path, count] = [wanted, this.#files.get(wanted) ?? 1];
    while (this.#files.has(path) || this.#folders.has(path)) path = `${wanted} (${++count})`;
    if (this.#files.has(wanted)) this.#files.set(wanted, count);
    this.#files.set(path, 1);
    return { path };
  }
}

import type { Config } from "@ancalagon/config";
import type { NamedRoleConfig } from "@ancalagon/contracts";

/** Returns the entry of a config's table under a name that a user chose, which may be "constructor". */
export function findEntry<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

export function findRole({ roles }: Config, name: string): NamedRoleConfig | undefined {
  const role = findEntry(roles, name);
  return role && { name, ...role };
}

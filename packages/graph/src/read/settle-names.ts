// In a dynamic language, a name may be used above its declaration. So only at the end of a file is it known what each means.
import { addTo } from "../maps.ts";
import type { NameTerm, Scope, Site, Term } from "./facts.ts";

/** This gives a value to what a name means in a scope. */
export interface Assignment {
  readonly name: string;
  readonly value: Term;
  readonly scope: Scope;
}

export function bindName(scope: Scope, name: string, term: Term): void {
  addTo((scope.names ??= new Map<string, Term[]>()), name, term);
}

/** Returns the nearest scope that binds a name or opens a module, passing over those of types. The last resort is the file's. */
function findHome(scope: Scope, name: string): Scope {
  const mayHold = scope.kind !== "type" && (scope.names?.has(name) || scope.opens);
  return mayHold || !scope.parent ? scope : findHome(scope.parent, name);
}

/** Returns whether a term is a variable or a field that is no symbol. */
function isUnlisted(term: Term): boolean {
  const isLocal = (one: Term) => one.kind === "parameter" || (one.kind === "variable" && !one.definition);
  if (term.kind === "name") return term.scope.names?.get(term.name)?.every(isLocal) ?? false;
  if (term.kind !== "member" || term.of.kind !== "instance" || term.of.of.kind !== "type") return false;
  // Such a field may also be a supertype's, where it is a symbol.
  return term.of.of.supers.length === 0 && (term.of.of.scope.names?.get(term.name)?.every(isLocal) ?? false);
}

/** Makes the assignments, and returns the sites that can refer to a symbol. */
export function settleNames(
  sites: readonly Site[],
  names: readonly NameTerm[],
  assignments: readonly Assignment[],
): Site[] {
  for (const { name, value, scope } of assignments) {
    const home = scope.kind === "type" ? scope : findHome(scope, name);
    const variable = home.names?.get(name)?.find((term) => term.kind === "variable");
    if (variable) variable.values.push(value);
    else bindName(home, name, value.kind === "function" ? value : { kind: "variable", name, values: [value] });
  }
  // Each name then skips the scopes that cannot hold it, and most of those need not be kept at all.
  for (const term of names) if (term.scope.kind !== "type") term.scope = findHome(term.scope, term.name);
  return sites.filter(({ kind, term }) => kind !== "use" || !isUnlisted(term));
}

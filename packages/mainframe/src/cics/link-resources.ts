import type { Estate } from "../estate/estate.ts";
import { at } from "../estate/report.ts";
import { substitute, type Symbols } from "../jcl/operands.ts";
import type { Resource } from "./csd.ts";

/** Ties each transaction or URI map to its program, and each file to its data set. `symbols` are those of the job that holds them. */
export function linkResources(estate: Estate, resources: readonly Resource[], symbols: Symbols = new Map()): void {
  for (const { definition, target } of resources) {
    if (!target?.value) continue;
    const [site, name] = [at(target, definition), substitute(target.value, symbols)];
    if (definition.kind === "file") estate.report.add(site, "use", name, estate.datasets.find(name, site));
    else {
      const found = estate.find("program", name, site);
      estate.report.add(site, "run", name, found);
      estate.parameters.addTransaction(definition, found.to);
    }
  }
}

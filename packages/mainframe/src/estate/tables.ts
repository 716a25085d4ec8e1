import type { ReferenceKind } from "@ancalagon/graph";
import { define } from "../cards.ts";
import { judge, type Report, type Site } from "./report.ts";

/** SQL names a table here. It is a "use" where it declares one. */
export interface TableMention {
  readonly site: Site;
  readonly kind: ReferenceKind;
  readonly name: string;
  readonly schema: string | undefined;
}

/**
 * Gives each table one symbol, where it is declared or else first named. A name with no schema means any table so called,
 * since the schema is chosen when the program is bound.
 */
export function linkTables(report: Report, all: readonly TableMention[]): void {
  for (const [name, mentions] of Map.groupBy(all, (mention) => mention.name.toUpperCase())) {
    const bySchema = Map.groupBy(mentions, ({ schema }) => schema);
    const bare = bySchema.get(undefined) ?? [];
    if (bySchema.size > 1) bySchema.delete(undefined);
    const tables = new Map(
      [...bySchema].flatMap(([schema, own]) => {
        const candidates = bySchema.size === 1 ? [...own, ...bare] : own;
        const first = (candidates.find(({ kind }) => kind === "use") ?? own[0])?.site;
        if (!first) return [];
        const definition = {
          ...define({ kind: "table", name, signature: name, first }),
          scope: schema ? [schema] : [],
        };
        report.placeSymbol(definition, first.path);
        return [[schema, definition] as const];
      }),
    );
    const any = [...tables.values()];
    for (const { site, kind, schema, name: written } of mentions) {
      const table = tables.get(schema);
      report.add(site, kind, written, judge(table ? [table] : any));
    }
  }
}

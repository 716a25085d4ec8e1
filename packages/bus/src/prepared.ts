import type { Compilable, CompiledQuery } from "kysely";
import type { Db } from "./schema.ts";

/** Stands for the value called `name` while a query is compiled. */
class Placeholder {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }
}

/** Returns `values` with a placeholder for each. */
const maskValues = <Values extends object>(values: Values) =>
  new Proxy({ ...values }, { get: (_, name) => new Placeholder(String(name)) });

/**
 * Returns a function that runs a query, which is built and compiled only once for each database. To do that takes longer
 * than SQLite takes to run it. `build` must pass each of its `values` to Kysely as it is, and never look at one.
 */
export function prepare<Values extends object, Row>(build: (db: Db, values: Values) => Compilable<Row>) {
  const compiled = new WeakMap<object, CompiledQuery<Row>>();
  return async (db: Db, values: Values): Promise<Row[]> => {
    // A transaction has the adapter of its database.
    const { adapter } = db.getExecutor();
    const query = compiled.get(adapter) ?? build(db, maskValues(values)).compile();
    compiled.set(adapter, query);
    const parameters = query.parameters.map((one): unknown =>
      one instanceof Placeholder ? (Reflect.get(values, one.name) ?? null) : one,
    );
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

/** Returns the one row that a query always gives. */
export function requireRow<Row>([row]: readonly Row[]): Row {
  if (row === undefined) throw new RangeError("The bus lacks a row that it must have.");
  return row;
}

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { DatabaseSync } from "node:sqlite";
import { openBus, openPostgresBus, peekBus, peekPostgresBus } from "@ancalagon/bus";
import { PurePath } from "@ancalagon/fs";
import { inject, onTestFinished } from "vitest";

/** Where a new bus can be made: in Postgres under `pnpm test:servers`, and otherwise in SQLite. */
export function newPlace() {
  const url = inject("postgres");
  if (url) return { url, schema: `run "${randomUUID()}'` };
  const dir = mkdtempSync(`${tmpdir()}/bus-`);
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return { path: PurePath.of(dir).join("bus.db") };
}

function closedAfterwards(bus) {
  onTestFinished(() => bus.close());
  return bus;
}

export const connect = async (place) =>
  closedAfterwards(place.url ? await openPostgresBus(place) : openBus(place.path));
export const peek = async (place) => closedAfterwards(place.url ? await peekPostgresBus(place) : peekBus(place.path));

export async function newBus(place = newPlace()) {
  const bus = await connect(place);
  await bus.migrate();
  return bus;
}

/** Runs SQL behind the bus's back. */
export function execute({ path, url, schema }, sql) {
  if (url) {
    const input = `set search_path = :"schema"; ${sql}`;
    return void execFileSync("psql", ["-Xq", "-v", "ON_ERROR_STOP=1", "-v", `schema=${schema}`, url], { input });
  }
  using db = new DatabaseSync(path.text);
  db.exec(sql);
}

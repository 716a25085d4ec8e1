import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { UNFINISHED } from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import Database from "better-sqlite3";
import { expect, it, onTestFinished } from "vitest";
import { openBus } from "./index.ts";

const CAUSE = { source: "operator", summary: "" } as const;

it("refuses a dispatched task past the cap, evicts none, and has room again when one finishes", async () => {
  const dir = mkdtempSync(`${tmpdir()}/cap-`);
  const path = PurePath.of(dir).join("bus.db");
  const bus = openBus(path);
  onTestFinished(() => bus.close().then(() => rmSync(dir, { recursive: true })));
  await bus.migrate();
  const dispatch = (name) => bus.create({ name, role: "r", awaited: false, dispatched: true }, CAUSE);
  await dispatch("first");
  // Copies, since making each in a transaction of its own takes seconds.
  const raw = new Database(path.text);
  raw.exec(`with recursive n(i) as (select 1 union all select i + 1 from n where i < 1998)
    insert into tasks (name, role, depth, awaited, dispatched, agent, status, summary, event, since)
    select 'copy' || i, role, depth, awaited, dispatched, agent, status, summary, event, since from tasks, n`);
  raw.close();

  expect((await dispatch("last")).kind).toBe("done");
  await expect(dispatch("more")).rejects.toThrow("2,000 dispatched tasks are unfinished");
  expect(await bus.tasks({ statuses: ["queued"] })).toHaveLength(2000);
  await bus.cancel("first", UNFINISHED, CAUSE);
  expect((await dispatch("more")).kind).toBe("done");
});

import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { spawnerConformance } from "@ancalagon/testing";
import { afterAll, test } from "vitest";
import personSpawner from "./index.ts";

const scratch = mkdtempSync(join(tmpdir(), "person-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const inboxOf = ({ taskDir }) => join(taskDir, "../../inbox");

function questionsOf(attempt) {
  const names = existsSync(inboxOf(attempt)) ? readdirSync(inboxOf(attempt)) : [];
  return names
    .filter((name) => name.endsWith(`-${attempt.agent}.question`))
    .map((name) => join(inboxOf(attempt), name));
}

const checks = spawnerConformance({
  scratch,
  open: (worker) => personSpawner({ role: "subject", inbox: "inbox" }, worker),
  puppet: {
    isAtWork: (attempt) => questionsOf(attempt).length > 0,
    finish: (attempt) =>
      questionsOf(attempt).forEach((path) => writeFileSync(path.replace(/question$/, "reply"), "Yes")),
    crash: (attempt) => questionsOf(attempt).forEach((path) => rmSync(path)),
  },
});

for (const { name, run } of checks) test.concurrent(name, run);

import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/cli.ts";
import { PNPM } from "./machine.ts";
import { doJob, elsewhere, withJob } from "./user.ts";

const INSTALLED = ["node_modules/.bin/ancalagon"];
const BARE = { ".npmrc": "", "package.json": "{}" };

/** A repository of the checkout's files as they are now, committed or not. */
async function snapshot() {
  const p = await elsewhere({});
  // A git URL cannot have a space in it.
  const dir = (await p.must(["mktemp", "-d"])).stdout.trim();
  const git = ["git", "--git-dir", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"];
  await p.must([...git, "init", "--bare"]);
  await p.must([...git, "--work-tree", REPOSITORY, "add", "--all"], REPOSITORY);
  await p.must([...git, "--work-tree", REPOSITORY, "commit", "--no-gpg-sign", "--no-verify", "-m", "Snapshot"]);
  const commit = (await p.must([...git, "rev-parse", "HEAD"])).stdout.trim();
  return { dir, url: `git+file://${dir}`, commit, [Symbol.dispose]: () => rmSync(dir, { recursive: true }) };
}

test("npm installs the command from a git URL", async () => {
  using repository = await snapshot();
  const p = await withJob(BARE);
  await p.must(["npm", "install", repository.url]);
  await doJob(p, INSTALLED);
});

test("pnpm installs the command from a git URL, once that commit may build", async () => {
  using repository = await snapshot();
  const url = `${repository.url}#${repository.commit}&path:apps/cli`;
  const p = await withJob({ ...BARE, "pnpm-workspace.yaml": `allowBuilds:\n  "@ancalagon/cli@${url}": true\n` });
  await p.must([...PNPM, "add", url]);
  await doJob(p, INSTALLED);
});

test("in a fresh clone, npm pack builds the command first", async () => {
  using repository = await snapshot();
  const p = await withJob(BARE);
  const { path } = await elsewhere({});
  await p.must(["git", "clone", repository.dir, path("clone")]);
  const { json } = await p.must(["npm", "pack", "--json", "--pack-destination", p.dir], path("clone/apps/cli"));
  expect(json[0].files.map((file) => file.path)).toContain("LICENSE");
  await p.must(["npm", "install", `./${json[0].filename}`]);
  await doJob(p, INSTALLED);
});

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { PurePath } from "@ancalagon/fs";
import { afterAll, describe, expect, test, vi } from "vitest";
import { confine, findSandboxFault, runCommand } from "./index.ts";

const cwd = PurePath.of(mkdtempSync(`${tmpdir()}/run-command-`));
afterAll(() => rmSync(cwd.text, { recursive: true }));

const sh = (script, more = {}) => ({
  program: "/bin/sh",
  args: ["-c", script],
  cwd,
  timeoutMs: 30_000,
  maxBytes: 2 ** 20,
  ...more,
});
const confined = (command) => confine(command, { mounts: [{ path: cwd, access: "write", isFolder: true }] });

/** The live processes that inherited a mark. */
function marked(mark) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, "utf8").includes(mark);
    } catch {
      return false;
    }
  });
}

describe.each([
  ["a plain command", (command) => command],
  ["a confined command", confined],
])("%s", (_, wrap) => {
  const run = (script, more) => runCommand(wrap(sh(script, more)));

  test("gives its code and both outputs, and reads its input", async () => {
    const result = await run("cat; echo é >&2; exit 3", { input: "given" });
    expect([result.kind, result.code, `${result.stdout}`, `${result.stderr}`]).toEqual(["exited", 3, "given", "é\n"]);
  });

  test("has its words passed on untouched", async () => {
    const args = ["%s|", "$(echo no)", "a b", "--bind", "'"];
    expect(`${(await run("", { program: "printf", args })).stdout}`).toBe("$(echo no)|a b|--bind|'|");
  });

  test("inherits no variable", async () => {
    vi.stubEnv("SOME_KEY", "sk-made-up");
    const text = `${(await run("env", { env: { GIVEN: "yes" } })).stdout}`;
    vi.unstubAllEnvs();
    expect(text).toContain("GIVEN=yes");
    expect(text).not.toContain("sk-made-up");
  });

  test("may ignore a large input", async () => {
    expect(await run("exit 0", { input: Buffer.alloc(2 ** 22) })).toMatchObject({ kind: "exited", code: 0 });
  });

  test("is stopped when it prints without end", async () => {
    const result = await run("yes", { maxBytes: 1000 });
    expect([result.kind, result.stdout.length]).toEqual(["overflowed", 1000]);
  });

  test("is stopped at its deadline, though it ignores signals", async () => {
    expect((await run("trap '' TERM INT; sleep 100", { timeoutMs: 100 })).kind).toBe("timed_out");
  });

  test("is stopped by a signal that has already aborted", async () => {
    expect((await run("sleep 100", { signal: AbortSignal.abort() })).kind).toBe("aborted");
  });

  test("cannot take more memory than it was given", async () => {
    const grab = "dd if=/dev/zero of=/dev/null bs=100M count=1";
    expect((await run(grab)).code).toBe(0);
    expect(`${(await run(grab, { maxMemoryBytes: 2 ** 25 })).stderr}`).toContain("memory exhausted");
  });

  test("returns, leaving nothing running, when it leaves descendants behind", async () => {
    const MARK = randomUUID();
    const result = await run("sleep 100 & (sleep 100 &); echo done", { env: { MARK } });
    expect(`${result.stdout}`).toBe("done\n");
    await expect.poll(() => marked(MARK), { timeout: 20_000 }).toEqual([]);
  });

  test("can wait for all of its children", async () => {
    expect((await run("", { program: "perl", args: ["-e", "print wait"] })).stdout.toString()).toBe("-1");
  });
});

test("a confined command's daemons die with it", async () => {
  const MARK = randomUUID();
  const script = "setsid sh -c 'touch up; sleep 100' & until [ -e up ]; do sleep 0.01; done";
  expect((await runCommand(confined(sh(script, { env: { MARK } })))).code).toBe(0);
  await expect.poll(() => marked(MARK), { timeout: 20_000 }).toEqual([]);
});

test("a plain command returns though a daemon holds its output open", async () => {
  const script = "setsid sh -c 'echo $$; touch held; exec sleep 100' & until [ -e held ]; do sleep 0.01; done";
  const result = await runCommand(sh(script));
  expect([result.code, `${result.stdout}`]).toEqual([0, expect.stringMatching(/^\d+\n$/)]);
  process.kill(Number(`${result.stdout}`), "SIGKILL");
});

test("a command dies with the process that started it", async () => {
  const MARK = randomUUID();
  const { cwd: _, ...command } = sh("touch started; sleep 100", { env: { MARK } });
  const program = `
    import { PurePath } from "@ancalagon/fs";
    import { runCommand } from "./run-command.ts";
    await runCommand({ ...${JSON.stringify(command)}, cwd: PurePath.of(${JSON.stringify(cwd.text)}) });`;
  const parent = spawn(process.execPath, ["--input-type=module", "-e", program], { cwd: import.meta.dirname });
  await expect.poll(() => existsSync(`${cwd.text}/started`), { timeout: 20_000 }).toBe(true);
  expect(marked(MARK)).not.toEqual([]);
  parent.kill("SIGKILL");
  await expect.poll(() => marked(MARK), { timeout: 20_000 }).toEqual([]);
});

test("a missing folder is named", async () => {
  await expect(runCommand(sh(":", { cwd: cwd.join("gone") }))).rejects.toThrow(/gone is not a folder/);
});

test("a machine without bubblewrap is told how to get it", () => {
  expect(findSandboxFault()).toBeUndefined();
  vi.stubEnv("PATH", cwd.text);
  expect(findSandboxFault()).toContain("apt install bubblewrap");
  vi.unstubAllEnvs();
});

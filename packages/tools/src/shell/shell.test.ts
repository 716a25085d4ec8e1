import { execSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { dirname } from "node:path";
import { DISK, PurePath } from "@ancalagon/fs";
import { confine, runCommand } from "@ancalagon/sandbox";
import { expect, onTestFinished, test, vi } from "vitest";
import { callTool, openWorkspace } from "../index.ts";
import { buildConfinement } from "./confinement.ts";
import { shell, unconfinedShell } from "./shell.ts";

/** A project with these files, and a function that runs a command in it. Paths in `boundary` start at the project. */
function project(files, boundary = {}, tool = shell) {
  const top = PurePath.of(fs.mkdtempSync(`${tmpdir()}/shell-`));
  onTestFinished(() => fs.rmSync(top.text, { recursive: true }));
  const base = top.join("my projé");
  const at = (path) => base.join(path).text;
  for (const [path, content] of Object.entries({ "src/a.c": "int a;\n", ...files })) {
    fs.mkdirSync(dirname(at(path)), { recursive: true });
    if (typeof content === "object") fs.symlinkSync(content.link, at(path));
    else fs.writeFileSync(at(path), content);
  }
  const { exclude, ...places } = { readRoots: ["src"], writeRoots: ["out"], ...boundary };
  const paths = Object.entries(places).map(([key, list]) => [key, list.map((path) => base.join(path))]);
  const workspace = openWorkspace({
    fs: DISK,
    boundary: { base, home: base.join("ws"), exclude, ...Object.fromEntries(paths) },
    taskDir: base.join("ws/runs/r/tasks/root"),
    record() {},
  });
  const ctx = { workspace, signal: new AbortController().signal };
  const run = async (command, more) =>
    (await callTool({ tool, before: [], after: [] }, JSON.stringify({ command, ...more }), ctx)).text;
  return { run, at, workspace, read: (path) => fs.readFileSync(at(path), "utf8") };
}

test("a command reads the roots and writes the write roots, by the model's own paths", async () => {
  const { run, read } = project({});
  expect(await run("wc -l src/a.c | awk '{print $1}' > out/n; cat out/n; echo oops >&2; exit 2")).toBe(
    "[Exit code 2.]\n1\noops",
  );
  expect(read("out/n")).toBe("1\n");
  expect(await run("pwd; ls", { cwd: "src" })).toMatch(/^\[Exit code 0.\]\n.*\/src\na.c$/);
});

test("a write anywhere else fails, and does not seem to work", async () => {
  const { run, read } = project({});
  for (const path of ["src/a.c", "src/new", "beside", "/usr/bin/new", "/new"]) {
    expect(await run(`echo x > ${path}`)).toMatch(/^\[Exit code 1.\]\n.*Read-only file system/);
  }
  expect(read("src/a.c")).toBe("int a;\n");
});

test("nothing outside the roots is seen, by name or through a link", async () => {
  const { run } = project({ "notes.txt": "PRIVATE", "../home/key": "PRIVATE", "src/link": { link: "../notes.txt" } });
  const text = await run("cat notes.txt ../home/key src/link src/a.c");
  expect(text.match(/No such file/g)).toHaveLength(3);
  expect(text).toContain("int a;");
});

test("no key reaches a command", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-made-up");
  onTestFinished(() => void vi.unstubAllEnvs());
  const text = await project({}).run("env; cat /proc/*/environ");
  expect(text).toContain("HOME=/tmp");
  expect(text).not.toContain("sk-made-up");
});

test("the run's state is hidden from a root that holds it", async () => {
  const files = { "ws/runs/r/bus.db": "STATE", "elsewhere/run/config.json": "STATE" };
  const { run, read } = project(files, { writeRoots: ["."], sealed: ["elsewhere/run"] });
  expect(await run("grep -r -e STATE -e int .")).toBe("[Exit code 0.]\n./src/a.c:int a;");
  await run("mv elsewhere moved; rm -rf ws elsewhere; echo x > ws/runs/r/bus.db");
  expect(Object.keys(files).map(read)).toEqual(["STATE", "STATE"]);
});

test("a root inside the hidden home is still reached", async () => {
  const { run, read } = project({ "ws/runs/r/bus.db": "STATE" }, { readRoots: ["."], writeRoots: ["ws/out"] });
  expect(await run("echo x > ws/out/f; ls ws")).toBe("[Exit code 0.]\nout");
  expect(read("ws/out/f")).toBe("x\n");
});

test("the config's modules cannot be changed, removed or moved away", async () => {
  const files = { "conf/deep/hooks.ts": "CODE", "linked/gate.ts": { link: "../conf/deep/hooks.ts" } };
  const { run, read } = project(files, { writeRoots: ["."], readOnly: Object.keys(files) });
  await run(`for f in conf/deep/hooks.ts linked/gate.ts; do echo x > $f; rm -f $f; echo x > $f; done
    mv conf c2; mv linked l2; mv conf/deep d2; mkdir -p conf/deep; echo x > conf/deep/hooks.ts; echo ok > conf/other`);
  expect([...Object.keys(files), "conf/other"].map(read)).toEqual(["CODE", "CODE", "ok\n"]);
});

test("a root cannot be swapped for a link", async () => {
  const { run, at } = project({ "a/b/f": "" }, { writeRoots: ["."], readRoots: ["a/b"] });
  await run("mv a/b a/c; mv a z; rm -rf a; mkdir -p a; ln -sT .. a/b");
  expect(fs.lstatSync(at("a/b")).isDirectory()).toBe(true);
});

test("a root that is a link, or a single file, is found under its own name", async () => {
  const files = { "../real/b.c": "int b;\n", lib: { link: "../real" }, "one.txt": "one\n" };
  const { run } = project(files, { readRoots: ["lib", "one.txt"] });
  expect(await run("cat lib/b.c one.txt")).toBe("[Exit code 0.]\nint b;\none");
});

test("a server that an unconfined command reaches is out of reach, by port and by socket", async () => {
  const { run, at } = project({});
  const servers = [[0, "127.0.0.1"], [at("src/s")]].map((place) =>
    createServer((socket) => socket.end("REACHED")).listen(...place),
  );
  onTestFinished(() => servers.forEach((server) => server.close()));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const command = `cat < /dev/tcp/127.0.0.1/${servers[0].address().port}
    perl -MIO::Socket::UNIX -e '$s = IO::Socket::UNIX->new(shift) or die; print <$s>' '${at("src/s")}'`;
  expect(await project({}, {}, unconfinedShell).run(command)).toContain("REACHEDREACHED");
  expect(await run(command)).not.toContain("REACHED");
});

test("a command that is stopped says why, ahead of its output", async () => {
  const { run } = project({});
  expect(await run("sleep 100", { timeout_s: 0.1 })).toMatch(/^\[Killed after 0.1 s/);
  expect((await run("yes")).slice(0, 60)).toMatch(/^\[Killed after 4 MiB of output.*\]\ny\n/);
});

test("a command that looks like an option is still a command, and cwd keeps to the boundary", async () => {
  const { run } = project({});
  expect(await run("--version")).toContain("--version: command not found");
  expect(await run("ls", { cwd: ".." })).toContain("outside the folders that you may read");
});

test("with no sandbox, the fault gives the remedy and the way to opt out", () => {
  vi.stubEnv("PATH", "/nowhere");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(shell.fault()).toMatch(/apt install bubblewrap.*strategy = "none"/);
});

test("a file that holds the project's own path is shown as it is", async () => {
  const { run, at } = project({});
  fs.writeFileSync(at("src/c.ini"), `log=${at("a.log")}`);
  expect(await run("cat src/c.ini")).toBe(`[Exit code 0.]\nlog=${at("a.log")}`);
});

test("a command neither reads a repository's history nor changes its config or hooks", async () => {
  const { run, at, read } = project({ ".env": "KEY=made-up", "lib/.hg/store/x": "made-up" }, { writeRoots: ["."] });
  const git = "git -c user.name=Test -c user.email=t@example.com";
  const script = `${git} init && ${git} add .env && ${git} commit -m Start && ${git} gc && ${git} clone --bare . lib/copy`;
  execSync(script, { cwd: at("."), env: { PATH: process.env.PATH }, stdio: "ignore" });
  const config = read(".git/config");
  const text = await run(`git show HEAD:.env; git --git-dir lib/copy show HEAD:.env; cat lib/.hg/store/x src/a.c
    echo x >> .git/config; echo x > .git/hooks/pre-commit; mv .git old`);
  expect(text).toContain("int a;");
  expect(text).not.toContain("made-up");
  expect([read(".git/config"), fs.existsSync(at(".git/hooks/pre-commit"))]).toEqual([config, false]);
});

test("a repository that is taken back works in a command", async () => {
  const { run, at } = project({}, { writeRoots: ["."], exclude: ["!.git"] });
  execSync("git init", { cwd: at("."), env: { PATH: process.env.PATH }, stdio: "ignore" });
  expect(await run("git status --short")).toBe("[Exit code 0.]\n?? src/");
});

test("a folder that becomes a link once it has been judged is not mounted", async () => {
  const { workspace, at } = project({ "out/d/.env": "", "../private/.env": "", "../private/a": "PRIVATE" });
  const limits = { cwd: workspace.boundary.base, timeoutMs: 30_000, maxBytes: 2 ** 16 };
  const command = confine({ program: "cat", args: ["out/d/a"], ...limits }, buildConfinement(workspace));
  fs.renameSync(at("out/d"), at("out/moved"));
  fs.symlinkSync("../../private", at("out/d"));
  await expect(runCommand(command)).rejects.toThrow("is now a link");
});

test("a command is left no descriptor of a folder outside the sandbox", async () => {
  const text = await project({}).run("readlink /proc/*/fd/*");
  expect(text).toContain("pipe:");
  expect(text).not.toContain("my proj");
});

test("each folder in memory that a command can write has a bound", async () => {
  const { run } = project({ "src/.ssh/key": "" });
  const text = await run(`for folder in $(awk '$3 == "tmpfs" { print $2 }' /proc/mounts); do
    [ -d $folder -a -w $folder ] && echo $folder $(df -m --output=size $folder | tail -1); done | sort
    unshare -Urm true 2>/dev/null || echo no more`);
  expect(text).toBe("[Exit code 0.]\n/dev/shm 64\n/tmp 1024\nno more");
});

test("a command can write to /dev/stdout, and ask who runs it", async () => {
  const text = await project({}).run("echo a > /dev/stdout; echo b > /dev/stderr; cat /dev/stdin; whoami");
  expect(text).toBe(`[Exit code 0.]\na\nb\n${userInfo().username}`);
});

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

/** Debian keeps the server's programs off the PATH. */
const DEBIAN = "/usr/lib/postgresql";
const FOLDERS = [
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : []),
  ...(process.env.PATH ?? "").split(delimiter),
];
const find = (program) => FOLDERS.map((folder) => join(folder, program)).find((path) => existsSync(path));

/** The programs that these servers need and this machine lacks. */
export const MISSING = ["initdb", "openssl", "postgres", "psql", "redis-server"].filter((program) => !find(program));

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a server and waits for it to say `ready`. Gives the function that ends it. */
async function serve(program, args, { ready, signal, ...options }) {
  const child = spawn(find(program), args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  await new Promise((resolve, reject) => {
    let said = "";
    const hear = (text) => (said += text).includes(ready) && resolve();
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", hear);
    exited.then(() => reject(new Error(`${program} did not start:\n${said}`)), reject);
  });
  return async () => {
    child.kill(signal);
    await exited;
  };
}

/** Postgres refuses to run as root. */
function owner() {
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return process.getuid() === 0 ? { uid: id("-u"), gid: id("-g") } : {};
}

/** Gives the server in `options.cwd` a self-signed certificate, and has it refuse connections without TLS. */
function demandTls(options) {
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout data/server.key -out data/server.crt";
  execFileSync(find("openssl"), request.split(" "), { ...options, stdio: "ignore" });
  writeFileSync(join(options.cwd, "data/pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust\n");
  return ["-l"];
}

/** A new Postgres on loopback, with its default settings and its data in a temporary folder. */
export async function startPostgres({ needsTls = false } = {}) {
  const [cwd, user, port] = [mkdtempSync(join(tmpdir(), "postgres-")), owner(), await freePort()];
  if (user.uid) chownSync(cwd, user.uid, user.gid);
  const options = { cwd, ...user, env: { LC_ALL: "C" } };
  const made = spawnSync(find("initdb"), ["-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "-N"], options);
  if (made.status !== 0) throw new Error(`initdb failed: ${made.stderr.toString()}`);
  const args = ["-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", "", ...(needsTls ? demandTls(options) : [])];
  const end = await serve("postgres", args, { ...options, ready: "ready to accept connections", signal: "SIGINT" });
  return {
    url: `postgres://test:a-password@127.0.0.1:${port}/postgres`,
    async stop() {
      await end();
      rmSync(cwd, { recursive: true });
    },
  };
}

/** A new Redis on loopback. It saves nothing, so stopping it loses every job. */
export async function startRedis() {
  const port = await freePort();
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", ""];
  const start = () => serve("redis-server", args, { cwd: tmpdir(), ready: "Ready to accept", signal: "SIGKILL" });
  let end = await start();
  return {
    url: `redis://127.0.0.1:${port}`,
    stop: () => end(),
    async startAgain() {
      end = await start();
    },
  };
}

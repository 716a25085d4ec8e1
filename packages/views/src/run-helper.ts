import { hash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { toOneLine } from "@ancalagon/contracts";
import { DISK, makeScratchFolder, PurePath } from "@ancalagon/fs";
import { FIRST_EXTRA_DESCRIPTOR, runCommand, runCommandSync, type CommandResult } from "@ancalagon/sandbox";
import manifest from "../package.json" with { type: "json" };
import { trimCache } from "./cache.ts";
import { formatMib, MEMORY_BYTES, SECONDS } from "./limits.ts";
import { isLarge, type SourceFile } from "./source-file.ts";
import type { Job } from "./stored.ts";

/** The helper is asked for one view with this. */
export interface Order extends Pick<Job, "converter" | "wanted" | "room"> {
  readonly file: SourceFile;
  readonly companions: readonly SourceFile[];
  readonly folder: PurePath;
}

/** The program lies beside this module: in the sources, in this package's build, and in any bundle of it. */
const PROGRAM = fileURLToPath(
  new URL(import.meta.url.endsWith(".ts") ? "view-helper.ts" : "view-helper.js", import.meta.url),
);

let version: string | undefined;

/** A build names each part of the program after its content, so this differs with each converter, and with each library that the manifest pins. */
export function findConverterVersion(): string {
  return (version ??= hash("sha256", JSON.stringify([DISK.readText(PurePath.of(PROGRAM)), manifest, process.version])));
}

const findSeconds = ({ converter }: Order) => (typeof converter === "string" ? SECONDS : converter.seconds);

/** The helper opens no path under study. It gets a descriptor of a large file and, as descriptors are few, a copy of any other. */
function makeCommand(orders: readonly [Order, ...Order[]], scratch: PurePath) {
  const handles: PurePath[] = [];
  let count = 0;
  const makePath = () => scratch.join(String(count++));

  function lend(file: SourceFile): string {
    const { fs, path } = file.open();
    if (isLarge(file)) return `/dev/fd/${FIRST_EXTRA_DESCRIPTOR + handles.push(path) - 1}`;
    const copy = makePath();
    DISK.writeCopy(copy, fs.readBytes(path));
    return copy.text;
  }

  const jobs = orders.map(({ file, companions, folder, ...rest }): Job => ({
    ...rest,
    name: file.name,
    path: lend(file),
    size: file.stat.size,
    companions: companions.map((companion) => [companion.name, lend(companion)]),
    scratch: makePath().text,
    folder: folder.text,
  }));
  return {
    program: process.execPath,
    args: ["--no-warnings", PROGRAM],
    cwd: scratch,
    input: JSON.stringify(jobs),
    handles,
    timeoutMs: findSeconds(orders[0]) * 1000,
    maxBytes: 2 ** 24,
    maxMemoryBytes: typeof orders[0].converter === "string" ? MEMORY_BYTES : undefined,
  };
}

/** Returns why the helper stopped at an order, or undefined if it ended of its own accord. */
function explainStop({ kind, code, stderr }: CommandResult, order: Order): string | undefined {
  if (kind === "exited" && code === 0) return undefined;
  if (kind === "timed_out") return `it was not converted within the limit of ${findSeconds(order)} s`;
  const said = stderr.toString();
  if (typeof order.converter === "string" && /memory|allocation/i.test(said))
    return `it needs more than the limit of ${formatMib(MEMORY_BYTES)} of memory`;
  const cause = [...said.matchAll(/^\w*Error: (.*)/gm)].at(-1)?.[1];
  return cause === undefined ? "its converter crashed on it" : toOneLine(cause, 500).replace(/\.$/, "");
}

/** Has one order done, and waits. Returns why it was not done, if it was not. */
export function runOrder(order: Order): string | undefined {
  using scratch = makeScratchFolder(order.folder.parent);
  trimCache(order.folder.parent);
  return explainStop(runCommandSync(makeCommand([order], scratch.path)), order);
}

/** Has some of the first orders done, which must be of one format. Returns why the next was not, if the helper failed at it. */
export async function runOrders(orders: readonly [Order, ...Order[]], signal?: AbortSignal) {
  using scratch = makeScratchFolder(orders[0].folder.parent);
  trimCache(orders[0].folder.parent);
  const result = await runCommand({ ...makeCommand(orders, scratch.path), signal });
  signal?.throwIfAborted();
  return explainStop(result, orders[0]);
}

import fs from "node:fs";
import { errorCode } from "./errors.ts";
import { PurePath } from "./pure-path.ts";

const { O_DIRECTORY, O_NOFOLLOW, O_NONBLOCK, O_RDONLY } = fs.constants;

/** On Linux, this flag holds a file or a folder without opening it for reading. Node has no name for it. */
const O_PATH = 0o10000000;

/** On macOS, this flag makes an open fail if any part of the path is a link. Node has no name for it either. */
const O_NOFOLLOW_ANY = 0x20000000;

/** Node has no `openat`, but on Linux a path that starts here leads into an open folder, wherever that is by now. */
const DESCRIPTORS = "/proc/self/fd";

let hasDescriptors: boolean | undefined;
const canHoldFolders = () => (hasDescriptors ??= process.platform === "linux" && fs.existsSync(DESCRIPTORS));

function createLinkError(path: PurePath): Error {
  const message = `ELOOP: a part of '${path.text}' is now a link, which was not followed. Look at its folder again.`;
  return Object.assign(new Error(message), { code: "ELOOP", path: path.text });
}

/** Opens a descriptor that identifies the file or folder at an exact path, and cannot read it. */
function hold(path: PurePath): number {
  const descriptor = withName(path, (name) => fs.openSync(name, O_PATH | O_NOFOLLOW));
  if (!fs.fstatSync(descriptor).isSymbolicLink()) return descriptor;
  fs.closeSync(descriptor);
  throw createLinkError(path);
}

function holdFolder(folder: PurePath): number {
  const descriptor = fs.openSync(folder.text, O_PATH | O_DIRECTORY);
  let isThere = false;
  try {
    isThere = fs.readlinkSync(`${DESCRIPTORS}/${descriptor}`) === folder.text;
  } finally {
    if (!isThere) fs.closeSync(descriptor);
  }
  // A file system that ignores case may spell the same folder otherwise, so only going name by name proves a link.
  return isThere ? descriptor : hold(folder);
}

/** Lends `use` a path to `folder`. For an exact one on Linux, no change to the folders above can make it lead elsewhere. */
export function withFolder<T>(folder: PurePath, use: (held: PurePath) => T): T {
  if (!folder.isExact) return use(folder);
  if (!canHoldFolders()) {
    if (fs.realpathSync(folder.text) !== folder.text) throw createLinkError(folder);
    return use(folder);
  }
  const descriptor = holdFolder(folder);
  const held = PurePath.of(`${DESCRIPTORS}/${descriptor}`);
  try {
    return use(held);
  } catch (error) {
    if (error instanceof Error) error.message = error.message.replaceAll(`'${held.text}`, () => `'${folder.text}`);
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Lends `use` a name for `path`, for a system call that does not follow a link in the last place. */
export function withName<T>(path: PurePath, use: (name: string) => T): T {
  if (!path.isExact || path.name === "") return use(path.text);
  return withFolder(path.parent, (folder) => use(`${folder.text}/${path.name}`.replace("//", "/")));
}

/** Opens a file. For an exact path it follows no link, and does not wait on a pipe that has taken the file's place. */
export function openFile(path: PurePath, flags: number): number {
  if (!path.isExact) return fs.openSync(path.text, flags);
  const noLink = process.platform === "darwin" ? O_NOFOLLOW_ANY : O_NOFOLLOW;
  try {
    return withName(path, (name) => fs.openSync(name, flags | noLink | O_NONBLOCK));
  } catch (error) {
    throw errorCode(error) === "ELOOP" ? createLinkError(path) : error;
  }
}

/** Lends `use` a descriptor for each path, reached through no link, to hand to a child process. */
export function withHandles<T>(paths: readonly PurePath[], use: (descriptors: readonly number[]) => T): T {
  const descriptors: number[] = [];
  try {
    for (const path of paths) descriptors.push(canHoldFolders() ? hold(path.exact) : openFile(path.exact, O_RDONLY));
    return use(descriptors);
  } finally {
    for (const descriptor of descriptors) fs.closeSync(descriptor);
  }
}

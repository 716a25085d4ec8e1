export { DISK } from "./disk.ts";
export { catchCodes, errorCode, errorMessage, tryTo } from "./errors.ts";
export type { Entry, FileSystem, Stat } from "./file-system.ts";
export { withHandles } from "./exact.ts";
export { createOverlay, type Overlay } from "./overlay.ts";
export { PurePath, type PathLike } from "./pure-path.ts";
export { readInput, redirectOutput } from "./stdio.ts";
export { withScratchFolder } from "./scratch.ts";
export { exactWithin, guardWrites } from "./wrappers.ts";

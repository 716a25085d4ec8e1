export { inProcessSpawner } from "./in-process.ts";
export { subprocessSpawner, type ProcessHandle } from "./subprocess.ts";

export { inProcessSpawner } from "./in-process.ts";
export { dismissSpares } from "./spares.ts";
export { subprocessSpawner, type ProcessHandle } from "./subprocess.ts";

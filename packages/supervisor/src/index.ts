export { supervise, type SuperviseOptions } from "./supervise.ts";
export { Supervisor, type SupervisorOptions, type Tick } from "./supervisor.ts";

import { readJson, Spec, taskFiles, type Spawner, type Worker } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";
import { subprocessSpawner, type ProcessHandle } from "@ancalagon/spawner";
import * as v from "valibot";

const Options = v.strictObject({ role: v.string(), inbox: v.string() });

/** Gives the tasks of `options.role` to a person, and all others to the usual worker. */
export default function personSpawner(options: unknown, worker: Worker): Spawner<ProcessHandle> {
  const { role, inbox } = v.parse(Options, options);
  const usual = subprocessSpawner({}, worker);
  return {
    spawn(taskDir, agent) {
      const spec = readJson(DISK, taskFiles(PurePath.of(taskDir)).spec, Spec);
      const command = ["sh", `${import.meta.dirname}/ask.sh`, inbox, spec.goal];
      return (spec.role.name === role ? subprocessSpawner({ command }, worker) : usual).spawn(taskDir, agent);
    },
    // Either way the child is a process, and any subprocess spawner can follow one by its handle.
    alive: (handle) => usual.alive(handle),
    kill: (handle) => usual.kill(handle),
  };
}

import { ANSWERED, isAmong, type Spec } from "@ancalagon/contracts";
import { answerOf, type Run } from "@ancalagon/runtime";
import { TraversalResult, walksIn } from "@ancalagon/traversal";
import * as v from "valibot";
import { refuseIfTooDeep } from "./depth.ts";
import { specOf } from "./trace.ts";

const Result = TraversalResult(v.unknown());

/** A traversal that a run ran. */
export interface Walk {
  readonly task: string;
  /** The source and contracts of one that a model wrote, or the module of one that a person did. */
  readonly program: Spec["role"]["program"] | Spec["role"]["run"];
  readonly input: unknown;
  /** Absent until it has reached its end. */
  readonly result?: v.InferOutput<typeof Result>;
}

export async function walksOf(run: Run): Promise<Walk[]> {
  const walks: Walk[] = [];
  for (const name of walksIn(run.host.fs, run.dir)) {
    // A live run may have made the folder since its bus was read.
    const task = await run.bus.task(name);
    if (!task) continue;
    const { role, input } = specOf(run, name);
    const result = isAmong(ANSWERED, task.status) ? v.parse(Result, answerOf(run, task)) : undefined;
    refuseIfTooDeep(run, `The traversal ${name}`, [input, result?.coverage]);
    walks.push({ task: name, program: role.program ?? role.run, input, result });
  }
  return walks;
}

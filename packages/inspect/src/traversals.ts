import { ANSWERED, isAmong, type NamedRoleConfig } from "@ancalagon/contracts";
import { readAnswer, type Run } from "@ancalagon/runtime";
import { declareWalkFiles, listWalks, WalkResult, type UnseenLines } from "@ancalagon/traversal/add-on";
import * as v from "valibot";
import { refuseIfTooDeep } from "./depth.ts";

/** A traversal that a run ran. */
export interface TraversalSummary {
  readonly task: string;
  /** The source and contracts of one that a model wrote, or the module of one that a person did. */
  readonly program: NamedRoleConfig["program"] | NamedRoleConfig["run"];
  readonly input: unknown;
  /** This is absent until the traversal has reached its end. */
  readonly result?: WalkResult;
  /** These are the lines that no model was shown. A run of format 1 did not record them. */
  readonly unseen?: readonly UnseenLines[];
}

export async function readTraversals(run: Run): Promise<TraversalSummary[]> {
  const traversals: TraversalSummary[] = [];
  for (const name of listWalks(run.folder)) {
    // A live run may have made the folder since its bus was read.
    const task = await run.bus.task(name);
    if (!task) continue;
    const { role, input } = run.folder.task(name).spec.read();
    const result = isAmong(ANSWERED, task.status) ? v.parse(WalkResult, readAnswer(run, task)) : undefined;
    refuseIfTooDeep(run, `The traversal ${name}`, [input, result?.coverage]);
    const unseen = result && declareWalkFiles(run.folder.task(name)).unseen.find();
    traversals.push({ task: name, program: role.program ?? role.run, input, result, unseen });
  }
  return traversals;
}

import { GENERATED_ROLE, isRecord, RoleConfig, writeJson, type Spec } from "@ancalagon/contracts";
import { defineRun, type Run } from "@ancalagon/profiles";
import { walkFiles, type Setting } from "@ancalagon/runtime";
import * as v from "valibot";
import { isTraversal, traversalFaults, type Traversal } from "../program/define.ts";
import { drive } from "../program/drive.ts";
import { Contracts } from "../program/protocol.ts";
import { TraversalResult } from "./coverage.ts";
import { sandboxed } from "./sandboxed.ts";
import { touchRoleOf } from "./touch-role.ts";
import { walkAsTask, type Job } from "./walk.ts";

type Frozen = NonNullable<Spec["role"]["program"]>;

const answer = TraversalResult(v.unknown());

/** A person's traversal is trusted as their other code is, and runs in the worker. `input` has been parsed. */
export function writtenJob(traversal: Traversal, input: unknown): Job {
  return { walker: (serve) => drive(traversal, input, serve) };
}

/** A model's traversal runs only in the sandbox. */
export function generatedJob(
  { config }: Setting,
  { source, contracts }: Frozen,
  input: unknown,
  signal?: AbortSignal,
): Job {
  return { walker: sandboxed({ source, input }, config, signal), contracts: v.parse(Contracts, contracts) };
}

/** The role of a task that runs a generated program. */
export function generatedRole(program: Frozen): Spec["role"] {
  return { name: GENERATED_ROLE, ...v.parse(RoleConfig, { profile: "Deterministic" }), program };
}

function generatedRun(setting: Setting, program: Frozen): Run {
  return defineRun<unknown, unknown>({
    input: v.unknown(),
    answer,
    run(input, ctx) {
      // Copies, for people to read and take. What runs is the program in spec.json.
      const { fs, taskDir } = ctx.workspace;
      fs.write(walkFiles(taskDir).program, program.source);
      writeJson(fs, walkFiles(taskDir).contracts, program.contracts);
      return walkAsTask(setting, generatedJob(setting, program, input, ctx.signal), ctx);
    },
  });
}

/**
 * The function of a role that holds a generated program, or whose `run` exports `value`. Undefined when `value` is
 * nothing like a traversal. Throws what keeps it from running.
 */
export async function traversalRun(value: unknown, setting: Setting, role: Spec["role"]): Promise<Run | undefined> {
  if (role.program) return generatedRun(setting, role.program);
  if (!isRecord(value) || !("walk" in value)) return undefined;
  if (!isTraversal(value)) throw new Error(`not a traversal: ${traversalFaults(value).join("; ")}`);
  if (role.tools.length > 0) throw new Error("a traversal calls no tools; give them to the role in traversal.role");
  await touchRoleOf(setting);
  return defineRun<unknown, unknown>({
    input: value.input,
    answer,
    run: (input, ctx) => walkAsTask(setting, writtenJob(value, input), ctx),
  });
}

import { isRecord, RoleConfig, type NamedRoleConfig } from "@ancalagon/contracts";
import { defineRun, type Run } from "@ancalagon/profiles";
import type { Project, RoleContext } from "@ancalagon/runtime";
import { openTaskFolder } from "@ancalagon/store";
import * as v from "valibot";
import { isTraversal, traversalFaults, type Traversal } from "../program/define.ts";
import { drive } from "../program/drive.ts";
import { Contracts } from "../program/protocol.ts";
import { declareWalkFiles, GENERATED_ROLE } from "../stored/files.ts";
import { WalkResult } from "../stored/schemas.ts";
import { sandboxed } from "./sandbox.ts";
import { touchRoleOf } from "./ask-role.ts";
import { walkAsTask, type WalkProgram } from "./run-walk.ts";

type Frozen = NonNullable<NamedRoleConfig["program"]>;

/** A person's traversal is trusted as their other code is, and runs in the worker. `input` has been parsed. */
export function writtenJob(traversal: Traversal, input: unknown): WalkProgram {
  return { walker: (serve) => drive(traversal, input, serve) };
}

/** A model's traversal runs only in the sandbox. */
export function generatedJob(
  { config }: Project,
  { source, contracts }: Frozen,
  input: unknown,
  signal?: AbortSignal,
): WalkProgram {
  return { walker: sandboxed({ source, input }, config, signal), contracts: v.parse(Contracts, contracts) };
}

/** The role of a task that runs a generated program. */
export function generatedRole(program: Frozen): NamedRoleConfig {
  return { name: GENERATED_ROLE, ...v.parse(RoleConfig, { profile: "Deterministic" }), program };
}

function generatedRun(context: RoleContext, program: Frozen): Run {
  return defineRun<unknown, unknown>({
    input: v.unknown(),
    answer: WalkResult,
    run(input, ctx) {
      // Copies, for people to read and take. What runs is the program in spec.json.
      const { fs, taskDir } = ctx.workspace;
      fs.write(taskDir.join("program.ts"), program.source);
      declareWalkFiles(openTaskFolder(fs, taskDir)).contracts.write(program.contracts);
      return walkAsTask(context, generatedJob(context.project, program, input, ctx.signal), ctx);
    },
  });
}

/**
 * The function of a role that holds a generated program, or whose `run` exports `value`. Undefined when `value` is
 * nothing like a traversal. Throws what keeps it from running.
 */
export async function loadTraversalRun(value: unknown, context: RoleContext): Promise<Run | undefined> {
  const { project, role } = context;
  if (role.program) return generatedRun(context, role.program);
  if (!isRecord(value) || !("walk" in value)) return undefined;
  if (!isTraversal(value)) throw new Error(`not a traversal: ${traversalFaults(value).join("; ")}`);
  if (role.tools.length > 0) throw new Error("a traversal calls no tools; give them to the role in traversal.role");
  await touchRoleOf(project);
  return defineRun<unknown, unknown>({
    input: value.input,
    answer: WalkResult,
    run: (input, ctx) => walkAsTask(context, writtenJob(value, input), ctx),
  });
}

import { isRecord, RoleConfig, type NamedRoleConfig } from "@ancalagon/contracts";
import { defineRun } from "@ancalagon/profiles";
import type { Project, RoleContext } from "@ancalagon/runtime";
import { openTaskFolder } from "@ancalagon/store";
import * as v from "valibot";
import { isTraversal, listTraversalFaults, type Traversal } from "../program/define.ts";
import { driveWalk } from "../program/drive.ts";
import { TraversalContracts } from "../program/protocol.ts";
import { declareWalkFiles, GENERATED_ROLE } from "../stored/files.ts";
import { WalkResult } from "../stored/schemas.ts";
import { loadAskRole } from "./ask-role.ts";
import type { WalkProgram } from "./pass.ts";
import { runWalk } from "./run-walk.ts";
import { walkInSandbox, type GeneratedProgram } from "./sandbox.ts";

type StoredProgram = NonNullable<NamedRoleConfig["program"]>;

/** A person's traversal is trusted as their other code is, and runs in the worker. `input` has been parsed. */
export function prepareWritten(traversal: Traversal, input: unknown): WalkProgram {
  return { walk: (serve) => driveWalk(traversal, input, serve) };
}

/** A model's traversal runs only in the sandbox. It has no `contracts` until it has been checked. */
export function prepareGenerated({ config }: Project, program: GeneratedProgram, contracts?: unknown): WalkProgram {
  return {
    walk: (serve, signal) => walkInSandbox(program, config, serve, signal),
    contracts: v.parse(v.optional(TraversalContracts), contracts),
  };
}

export function makeGeneratedRole(program: StoredProgram): NamedRoleConfig {
  return { name: GENERATED_ROLE, ...v.parse(RoleConfig, { profile: "Deterministic" }), program };
}

function defineGeneratedRun(context: RoleContext, { source, contracts }: StoredProgram) {
  return defineRun<unknown, unknown>({
    input: v.unknown(),
    answer: WalkResult,
    run(input, ctx) {
      // These are copies, for people to read and take. What runs is the program in spec.json.
      const { fs, taskDir } = ctx.workspace;
      fs.write(taskDir.join("program.ts"), source);
      declareWalkFiles(openTaskFolder(fs, taskDir)).contracts.write(contracts);
      return runWalk(context, prepareGenerated(context.project, { source, input }, contracts), ctx);
    },
  });
}

/**
 * Returns the function of a role that holds a generated program, or whose `run` exports `value`. Returns undefined when
 * `value` is nothing like a traversal, and throws what keeps one from running.
 */
export async function loadTraversalRun(value: unknown, context: RoleContext) {
  const { project, role } = context;
  if (role.program) return defineGeneratedRun(context, role.program);
  if (!isRecord(value) || !("walk" in value)) return undefined;
  if (!isTraversal(value)) throw new Error(`not a traversal: ${listTraversalFaults(value).join("; ")}`);
  if (role.tools.length > 0) throw new Error("a traversal calls no tools; give them to the role in traversal.role");
  if (Object.keys(value.touchpoints ?? {}).length > 0) await loadAskRole(project);
  return defineRun<unknown, unknown>({
    input: value.input,
    answer: WalkResult,
    run: (input, ctx) => runWalk(context, prepareWritten(value, input), ctx),
  });
}

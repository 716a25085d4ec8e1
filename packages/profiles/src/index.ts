export { assembleRole, requireLoneRole } from "./assemble-role.ts";
export { defineRun, isRunDefinition, type RoleFunction, type RunContext, type RunDefinition } from "./function.ts";
export type { EndedRound, Fitness, FitnessContext } from "./function.ts";
export { Answering, AnsweringAsFile, Deterministic, Experiment, Reviewing, Standing } from "./kinds.ts";
export { isSubmit, Profile, type DeclaredRole, type RoleFault, type Supply, type Turn } from "./profile.ts";
export { parseInput, requireInput, type Role, type RoleDefinition } from "./role.ts";

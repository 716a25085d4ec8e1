export type { EndedRound, Fitness, FitnessContext } from "./fitness.ts";
export { Answering, AnsweringAsFile, Deterministic, Experiment, Reviewing, Standing } from "./kinds.ts";
export { Profile, type DeclaredRole, type ProfileLike, type RoleFault, type Supply, type Turn } from "./profile.ts";
export { profileFrom, type ProfileSource } from "./resolve-profile.ts";
export { defineRun, isRunDefinition, type Run, type RunContext, type RunDefinition } from "./function.ts";

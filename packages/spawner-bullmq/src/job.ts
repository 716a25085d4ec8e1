import { Ordinal } from "@ancalagon/contracts";
import * as v from "valibot";

/** All that passes through Redis: where to find an attempt. */
export const QueuedAttempt = v.object({ schema: v.string(), taskDir: v.string(), agent: Ordinal, leaseMs: v.number() });
export type QueuedAttempt = v.InferOutput<typeof QueuedAttempt>;

/** What BullMQ's keys start with, so that Redis can serve others too. */
export const PREFIX = "ancalagon";

/** For a role that names none. */
export const DEFAULT_QUEUE = "default";

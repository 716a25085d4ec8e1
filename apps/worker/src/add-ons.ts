import type { AddOn } from "@ancalagon/runtime";

/** Each imports its package only in `load`, so a role that names none of its tools never pays for it. */
export const ADD_ONS: readonly AddOn[] = [];

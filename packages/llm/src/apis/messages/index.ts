import type { ModelApi } from "../api.ts";
import { createMessagesReader } from "./reply.ts";
import { writeMessagesRequest } from "./request.ts";
import { readMessagesUsage } from "./usage.ts";

/** Anthropic's Messages API. */
export const MESSAGES: ModelApi = {
  path: "/messages",
  version: "/v1",
  // This is the version whose errors are documented, and that other servers of this API were written for.
  writeHeaders: (key) => ({ "anthropic-version": "2023-06-01", ...(key !== "" && { "x-api-key": key }) }),
  writeRequest: writeMessagesRequest,
  createReader: createMessagesReader,
  readUsage: readMessagesUsage,
};

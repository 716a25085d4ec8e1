import type { ModelApi } from "../api.ts";
import { authorizeAsBearer, readOpenAiUsage } from "../openai.ts";
import { createResponsesReader } from "./reply.ts";
import { writeResponsesRequest } from "./request.ts";

/** OpenAI's Responses API. */
export const RESPONSES: ModelApi = {
  path: "/responses",
  writeHeaders: authorizeAsBearer,
  writeRequest: writeResponsesRequest,
  createReader: createResponsesReader,
  readUsage: readOpenAiUsage,
};

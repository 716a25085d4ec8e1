import type { ModelApi } from "../api.ts";
import { authorizeAsBearer, readOpenAiUsage } from "../openai.ts";
import { createChatReader } from "./reply.ts";
import { writeChatRequest } from "./request.ts";

/** OpenAI's Chat Completions API. */
export const CHAT: ModelApi = {
  path: "/chat/completions",
  writeHeaders: authorizeAsBearer,
  writeRequest: writeChatRequest,
  createReader: createChatReader,
  readUsage: readOpenAiUsage,
};

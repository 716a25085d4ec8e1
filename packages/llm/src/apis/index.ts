import type { ModelSettings } from "@ancalagon/contracts";
import type { ModelApi } from "./api.ts";
import { CHAT } from "./chat/index.ts";
import { MESSAGES } from "./messages/index.ts";
import { RESPONSES } from "./responses/index.ts";

/** The APIs, by the name that `api` has in a model's settings. */
export const APIS: Readonly<Record<NonNullable<ModelSettings["api"]>, ModelApi>> = {
  chat: CHAT,
  responses: RESPONSES,
  messages: MESSAGES,
};

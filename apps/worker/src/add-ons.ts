import { MCP_ADD_ON } from "@ancalagon/mcp/add-on";
import type { AddOn } from "@ancalagon/runtime";
import { CODE_ADD_ON } from "@ancalagon/tools-code/add-on";
import { TRAVERSAL_ADD_ON } from "@ancalagon/traversal/add-on";
import { VIEWS_ADD_ON } from "@ancalagon/views/add-on";

/** If two add-ons have a tool of one name, a role gets that of the earlier. */
export const ADD_ONS: readonly AddOn[] = [CODE_ADD_ON, TRAVERSAL_ADD_ON, MCP_ADD_ON, VIEWS_ADD_ON];

import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { isStepCount, tool, ToolLoopAgent } from "ai";
import { baseURL, READ_FILE, SYSTEM, work } from "./work.mjs";

const agent = new ToolLoopAgent({
  model: createOpenAICompatible({ name: "loopback", baseURL })("bench"),
  instructions: SYSTEM,
  tools: {
    read_file: tool({ description: READ_FILE.description, inputSchema: READ_FILE.schema, execute: READ_FILE.run }),
  },
  stopWhen: isStepCount(1000),
});

await work((prompt) => agent.generate({ prompt }));

import { tool } from "@langchain/core/tools";
import { MessagesDeltaValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { baseURL, READ_FILE, SYSTEM, work } from "./work.mjs";

const tools = [
  tool(READ_FILE.run, { name: "read_file", description: READ_FILE.description, schema: READ_FILE.schema }),
];
const model = new ChatOpenAI({ model: "bench", apiKey: "none", configuration: { baseURL } }).bindTools(tools);
const ask = async ({ messages }) => ({ messages: [await model.invoke([["system", SYSTEM], ...messages])] });

const graph = new StateGraph(new StateSchema({ messages: MessagesDeltaValue }))
  .addNode("model", ask)
  .addNode("tools", new ToolNode(tools))
  .addEdge(START, "model")
  .addConditionalEdges("model", toolsCondition)
  .addEdge("tools", "model")
  .compile({ checkpointer: SqliteSaver.fromConnString("checkpoints.db") });

await work((goal, id) =>
  graph.invoke(
    { messages: [["user", goal]] },
    { configurable: { thread_id: String(id) }, durability: "sync", recursionLimit: 2000 },
  ),
);

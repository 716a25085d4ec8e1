import { orderBottomUp, type GraphSymbol } from "@ancalagon/graph/query";
import type { AskReply, BottomUpReply, Walk } from "./define.ts";

/** Makes a walk's `askBottomUp`. Each level of the call graph is one round of asks. */
export function makeAskBottomUp(ask: Walk["ask"]): Walk["askBottomUp"] {
  return async (touchpoint, graph, makeInput) => {
    const replies = new Map<GraphSymbol, AskReply>();
    const results: BottomUpReply[] = [];
    for (const level of orderBottomUp(graph)) {
      const asked = level.flatMap(({ symbols, callees: called }) => {
        const callees = called.flatMap((symbol) => {
          const reply = replies.get(symbol);
          return reply ? { symbol, reply } : [];
        });
        const input = makeInput({ symbols, callees });
        return input === undefined ? [] : ask(touchpoint, input).then((reply) => ({ symbols, reply }));
      });
      for (const result of await Promise.all(asked)) {
        results.push(result);
        for (const symbol of result.symbols) replies.set(symbol, result.reply);
      }
    }
    return results;
  };
}

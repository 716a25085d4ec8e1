import type { Ending } from "@ancalagon/contracts";
import type { Attempt } from "./attempt.ts";
import { settleCalls } from "./tool-call.ts";
import { nextTurn } from "./history.ts";

/** A call that the harness makes in the model's place. It is saved and settled like any other, so it survives a crash. */
export function callOnBehalf(attempt: Attempt, name: string, args: string): Promise<Ending | undefined> {
  const number = nextTurn(attempt.transcript.messages);
  attempt.transcript.append({
    role: "assistant",
    origin: "harness",
    turn: attempt.ledger.turnId(number),
    blocks: [{ kind: "tool_call", id: `own${String(number).padStart(6, "0")}`, name, arguments: args }],
  });
  return settleCalls(attempt);
}

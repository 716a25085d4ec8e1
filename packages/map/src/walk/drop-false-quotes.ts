import { isRecord } from "@ancalagon/contracts";
import { openTaskFolder } from "@ancalagon/store";
import { checkEvidence, findEvidence, type ToolContext, type Verdict } from "@ancalagon/tools";

/**
 * The gate that follows refuses an answer with a false quote. From the second reply on, this hook takes out what rests on such a
 * quote instead, and counts it, so that one claim does not cost all the units that share the ask.
 */
export async function dropFalseQuotes(answer: unknown, { workspace }: ToolContext): Promise<Verdict> {
  const messages = openTaskFolder(workspace.fs, workspace.taskDir).transcript.read();
  const isFirstTry = !messages.some((message) => message.role === "tool");
  if (isFirstTry || !isRecord(answer)) return { kind: "accept" };
  const checked = await checkEvidence(answer, workspace);
  const untrue = new Set(
    findEvidence(answer).flatMap(({ value }, index) => (checked[index]?.status === "intact" ? [] : [value])),
  );
  if (untrue.size === 0) return { kind: "accept" };
  const holds = (claim: unknown) => findEvidence(claim).every(({ value }) => !untrue.has(value));

  function keepTrue(item: unknown): unknown {
    if (!isRecord(item)) return item;
    const lists = Object.entries(item).flatMap(([key, claims]): { key: string; claims: unknown[] }[] =>
      Array.isArray(claims) ? [{ key, claims }] : [],
    );
    const dropped = lists.flatMap(({ claims }) => claims.filter((claim) => !holds(claim))).length;
    return { ...item, ...Object.fromEntries(lists.map(({ key, claims }) => [key, claims.filter(holds)])), dropped };
  }
  return {
    kind: "rewrite",
    value: Object.fromEntries(Object.entries(answer).map(([key, item]) => [key, keepTrue(item)])),
  };
}

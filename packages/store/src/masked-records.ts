import { Access, Citation, LedgerEntry, Message, Reply, StoredOutcome } from "@ancalagon/contracts";
import { mask, maskValue, maskWords, type Secrets } from "./secrets.ts";

// Only free text is masked, field by field, because a secret may also be a word such as "operator" that a schema needs.

export function maskEnding(secrets: Secrets, ending: StoredOutcome): StoredOutcome {
  const masked = { ...ending, summary: maskWords(secrets, ending.summary) };
  if ("value" in masked) masked.value = maskValue(secrets, masked.value);
  if (masked.kind === "failed") masked.error &&= maskWords(secrets, masked.error);
  if (masked.kind === "needs_input") masked.question &&= maskWords(secrets, masked.question);
  return masked;
}

function maskBlock(secrets: Secrets, block: Reply["blocks"][number]): Reply["blocks"][number] {
  if (block.kind === "text") return { ...block, text: maskWords(secrets, block.text) };
  return { ...block, arguments: maskWords(secrets, block.arguments) };
}

/** A result's text comes masked, because that must happen before it is cut. A checkpoint is written from what was masked already. */
export function maskMessage(secrets: Secrets, message: Message): Message {
  if (message.role === "checkpoint") return message;
  if (message.role === "user") {
    return { ...message, blocks: message.blocks.map((block) => ({ ...block, text: maskWords(secrets, block.text) })) };
  }
  if (message.role === "tool") {
    const [result] = message.blocks;
    return { ...message, blocks: [{ ...result, ending: result.ending && maskEnding(secrets, result.ending) }] };
  }
  const opaque = message.opaque && { ...message.opaque, data: maskValue(secrets, message.opaque.data) };
  return { ...message, blocks: message.blocks.map((block) => maskBlock(secrets, block)), opaque };
}

/** A call's arguments come masked, because a person is shown them too. */
export function maskLedgerEntry(secrets: Secrets, entry: LedgerEntry): LedgerEntry {
  return "reason" in entry ? { ...entry, reason: entry.reason && maskWords(secrets, entry.reason) } : entry;
}

export function maskAccess(secrets: Secrets, access: Access): Access {
  return { ...access, path: mask(secrets, access.path), query: maskValue(secrets, access.query) };
}

export function maskCitation(secrets: Secrets, citation: Citation): Citation {
  const evidence = { ...citation.evidence, quote: mask(secrets, citation.evidence.quote) };
  return { ...citation, evidence, note: mask(secrets, citation.note), data: maskValue(secrets, citation.data) };
}

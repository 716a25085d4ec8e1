import {
  isRecord,
  jsonOf,
  withholding,
  type Citation,
  type Access,
  type Draft,
  type Ending,
  type Reply,
} from "@ancalagon/contracts";

// Only free text is masked here, field by field, because a secret may also be a word such as "operator" that a schema needs.

type Secrets = readonly string[];
type Unstamped<Entry> = Omit<Entry, "agent" | "ts">;

/** Masks what a person or a model wrote. A short secret made only of letters is left alone there, since it may be a word. */
export function maskWords(secrets: Secrets, text: string): string {
  return withholding(
    secrets.filter((secret) => !/^\p{L}{1,15}$/u.test(secret)),
    text,
  );
}

/** `value` itself if it holds no secret, and otherwise its JSON form with every string masked. */
export function maskValue(secrets: Secrets, value: unknown): unknown {
  if (secrets.length === 0 || value === undefined) return value;
  const json = jsonOf(value);
  if (maskWords(secrets, json) === json) return value;
  return JSON.parse(json, (_, item: unknown) => {
    if (typeof item === "string") return maskWords(secrets, item);
    if (!isRecord(item)) return item;
    return Object.fromEntries(Object.entries(item).map(([name, field]) => [maskWords(secrets, name), field]));
  });
}

export function maskEnding(secrets: Secrets, ending: Ending): Ending {
  const masked = { ...ending, summary: maskWords(secrets, ending.summary) };
  if ("value" in masked) masked.value = maskValue(secrets, masked.value);
  if (masked.kind === "failed") masked.error &&= maskWords(secrets, masked.error);
  return masked;
}

function maskBlock(secrets: Secrets, block: Reply["blocks"][number]): Reply["blocks"][number] {
  if (block.kind === "text") return { ...block, text: maskWords(secrets, block.text) };
  return { ...block, arguments: maskWords(secrets, block.arguments) };
}

/** A result's text is masked before it is cut, and a checkpoint is written from what was masked already. */
export function maskMessage(secrets: Secrets, draft: Draft): Draft {
  if (draft.role === "checkpoint") return draft;
  if (draft.role === "user") {
    return { ...draft, blocks: draft.blocks.map((block) => ({ ...block, text: maskWords(secrets, block.text) })) };
  }
  if (draft.role === "tool") {
    const [result] = draft.blocks;
    return { ...draft, blocks: [{ ...result, ending: result.ending && maskEnding(secrets, result.ending) }] };
  }
  const opaque = draft.opaque && { ...draft.opaque, data: maskValue(secrets, draft.opaque.data) };
  return { ...draft, blocks: draft.blocks.map((block) => maskBlock(secrets, block)), opaque };
}

export function maskAccess(secrets: Secrets, access: Unstamped<Access>): Unstamped<Access> {
  return { ...access, path: withholding(secrets, access.path), query: maskValue(secrets, access.query) };
}

export function maskCitation(secrets: Secrets, citation: Unstamped<Citation>): Unstamped<Citation> {
  const { evidence, note, data } = citation;
  const quote = withholding(secrets, evidence.quote);
  return {
    ...citation,
    evidence: { ...evidence, quote },
    note: withholding(secrets, note),
    data: maskValue(secrets, data),
  };
}

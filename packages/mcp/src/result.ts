import { isDeepStrictEqual } from "node:util";
import { isRecord, parseJson } from "@ancalagon/contracts";
import type { CallToolResult } from "@modelcontextprotocol/client";
import * as v from "valibot";

function formatBlock(block: CallToolResult["content"][number]): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return `[A link to ${block.name}: ${block.uri}]`;
  if (block.type === "resource" && "text" in block.resource) return block.resource.text;
  const type = block.type === "resource" ? block.resource.mimeType : block.mimeType;
  return `[Left out: ${type ?? "binary"} data, which cannot be shown as text.]`;
}

/** Servers are meant to repeat their data as text. Python's put a value that is no object under "result", with a text for each item. */
function isRepeated(data: unknown, texts: readonly string[]): boolean {
  const says = (text: string | undefined, value: unknown) => {
    const parsed = parseJson(v.unknown(), text ?? "");
    return text === value || (parsed.kind === "valid" && isDeepStrictEqual(parsed.value, value));
  };
  const inner = isRecord(data) && Object.keys(data).join() === "result" ? data.result : data;
  if (texts.some((text) => says(text, data) || says(text, inner))) return true;
  return Array.isArray(inner) && inner.length > 0 && inner.every((item, at) => says(texts[at], item));
}

/** Returns a result as text. Its structured data follows as JSON, unless the text has said the same. */
export function formatResult({ content, structuredContent: data }: CallToolResult): string {
  const texts = content.map(formatBlock).filter((text) => text !== "");
  return [...texts, ...(data === undefined || isRepeated(data, texts) ? [] : [JSON.stringify(data)])].join("\n");
}

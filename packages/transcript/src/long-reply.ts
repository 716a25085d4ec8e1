import { counted, head, type Message, type Reply } from "@ancalagon/contracts";

/** The most characters of one reply's prose and arguments, and of its reasoning, that are ever sent back. */
const [LONGEST_REPLY, LONGEST_REASONING] = [100_000, 200_000];

type Block = Reply["blocks"][number];

const lengthOf = (block: Block) => (block.kind === "tool_call" ? block.arguments : block.text).length;

/** The block within `length` characters. Half of a call's arguments would not be JSON, so they all go. */
export function cutBlock(block: Block, length: number): Block {
  if (lengthOf(block) <= length) return block;
  if (block.kind === "text") return { ...block, text: `${head(block.text, length)}\n[Cut to fit the context window.]` };
  return { ...block, arguments: JSON.stringify({ cut: `${counted(lengthOf(block), "character")}, not shown again` }) };
}

/** The reply's reasoning, unless it is longer than `length`. A server takes it whole or not at all. */
export function reasoningWithin({ opaque }: Reply, length: number): Reply["opaque"] {
  return JSON.stringify(opaque ?? null).length <= length ? opaque : undefined;
}

/** Every request repeats the earlier replies, and one look at each is enough. */
const shortened = new WeakMap<Reply, Reply>();

/** The message, cut if it is a reply that ran on. Otherwise every later request would pay for that reply again. */
export function cutIfRunaway(message: Message): Message {
  if (message.role !== "assistant") return message;
  const known = shortened.get(message);
  if (known) return known;
  const isLong = message.blocks.reduce((sum, block) => sum + lengthOf(block), 0) > LONGEST_REPLY;
  const share = isLong ? Math.floor(LONGEST_REPLY / message.blocks.length) : Infinity;
  const blocks = message.blocks.map((block) => cutBlock(block, share));
  const reply = { ...message, blocks, opaque: reasoningWithin(message, LONGEST_REASONING) };
  shortened.set(message, reply);
  return reply;
}

import { formatCount, head, measureJson, memoize, Message, Reply } from "@ancalagon/contracts";

/** At most this many characters of one reply's prose and arguments, and of its reasoning, are ever sent back. */
const [LONGEST_REPLY, LONGEST_REASONING] = [100_000, 200_000];

/** Returns how many characters of prose and arguments the blocks hold. */
export function measureBlocks(blocks: Reply["blocks"]): number {
  return blocks.reduce((sum, block) => sum + (block.kind === "tool_call" ? block.arguments : block.text).length, 0);
}

/** Returns how many characters of reasoning go back with a reply. */
export function measureReasoning({ opaque }: Reply): number {
  return opaque ? measureJson(opaque) : 0;
}

/** Cuts each block of a reply to `blockLength` characters, and drops reasoning that is longer than `reasoningLength`. */
export function cutReply(reply: Reply, blockLength: number, reasoningLength: number): Reply {
  if (blockLength === Infinity && measureReasoning(reply) <= reasoningLength) return reply;
  const blocks = reply.blocks.map((block) => {
    const length = measureBlocks([block]);
    if (length <= blockLength) return block;
    if (block.kind === "text")
      return { ...block, text: `${head(block.text, blockLength)}\n[Cut to fit the context window.]` };
    // Half of a call's arguments would not be JSON, so they all go.
    return { ...block, arguments: JSON.stringify({ cut: `${formatCount(length, "character")}, not shown again` }) };
  });
  // A server takes reasoning whole or not at all.
  const opaque = measureReasoning(reply) <= reasoningLength ? reply.opaque : undefined;
  return { ...reply, blocks, opaque };
}

/** Every request repeats the earlier replies, and one look at each is enough. */
const shorten = memoize((reply: Reply) => {
  const share =
    measureBlocks(reply.blocks) > LONGEST_REPLY ? Math.floor(LONGEST_REPLY / reply.blocks.length) : Infinity;
  return cutReply(reply, share, LONGEST_REASONING);
});

/** Cuts a reply that ran on, since every later request would otherwise pay for it again. */
export function cutIfRunaway(message: Message): Message {
  return message.role === "assistant" ? shorten(message) : message;
}

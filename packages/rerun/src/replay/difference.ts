import { isDeepStrictEqual } from "node:util";
import {
  callsIn,
  jsonOf,
  textIn,
  wasTurnedAway,
  type Message,
  type Reply,
  type ToolResult,
} from "@ancalagon/contracts";

/** Something that goes otherwise today than it did. */
export interface Contrast {
  readonly what: string;
  readonly recorded: string;
  readonly now: string;
}

/** The first such thing in a task. */
export interface Difference extends Contrast {
  readonly task: string;
  /** The recorded message that it is found at, and that message's time. */
  readonly seq: number;
  readonly ts: string;
  /** The files that the call read, and that no longer hold what they did. */
  readonly files: readonly string[];
}

const json = (value: unknown) => (value === undefined ? "" : jsonOf(value, 2));

/** A contrast between two values, if they differ as JSON. */
export function compareAsJson(what: string, recorded: unknown, now: unknown): Contrast | undefined {
  const [before, after] = [json(recorded), json(now)];
  if (before === after || (before && after && isDeepStrictEqual(JSON.parse(before), JSON.parse(after))))
    return undefined;
  return { what, recorded: before, now: after };
}

/** A message in words. */
export function describe(message: Message): string {
  if (message.role === "tool") return message.blocks[0].text;
  const calls = callsIn(message).map((call) => `${call.name} ${call.arguments}`);
  return [textIn(message), ...calls].filter((line) => line !== "").join("\n");
}

function betweenResults(recorded: ToolResult, now: ToolResult): Contrast | undefined {
  const texts = { recorded: recorded.text, now: now.text };
  if (now.status !== "ok" && recorded.status === "ok") {
    return { what: `${now.name} ${wasTurnedAway(now) ? "is now refused" : "now fails"}`, ...texts };
  }
  if (recorded.status !== "ok" && now.status === "ok") return { what: `${now.name} is now accepted`, ...texts };
  if (recorded.text !== now.text) return { what: `${now.name} gives another result`, ...texts };
  return compareAsJson(`${now.name} ends the attempt otherwise`, recorded.ending, now.ending);
}

function betweenReplies(recorded: Reply, now: Reply): Contrast | undefined {
  const offer = ({ offered, forced }: Reply) => ({ offered: offered ?? "every tool", forced });
  if (describe(recorded) === describe(now))
    return compareAsJson("other tools are offered", offer(recorded), offer(now));
  return {
    what: `${now.blocks.find((block) => "name" in block)?.name} is given other arguments`,
    recorded: describe(recorded),
    now: describe(now),
  };
}

/** How a message differs from the recorded one in its place. Times, ids and token counts are not compared. */
export function between(recorded: Message, now: Message): Contrast | undefined {
  if (recorded.role === "tool" && now.role === "tool") return betweenResults(recorded.blocks[0], now.blocks[0]);
  if (recorded.role === "assistant" && now.role === "assistant" && recorded.origin === now.origin) {
    return betweenReplies(recorded, now);
  }
  const texts = { recorded: describe(recorded), now: describe(now) };
  if (recorded.role !== now.role || recorded.origin !== now.origin)
    return { what: "the attempt takes another step", ...texts };
  return texts.recorded === texts.now ? undefined : { what: "the model is told something else", ...texts };
}

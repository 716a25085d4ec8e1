import { isDeepStrictEqual } from "node:util";
import {
  joinText,
  listCalls,
  toJson,
  wasTurnedAway,
  type Message,
  type Reply,
  type ToolResult,
} from "@ancalagon/contracts";

/** Something that goes otherwise today than it did. */
export interface Mismatch {
  readonly what: string;
  readonly recorded: string;
  readonly now: string;
}

/** The first mismatch in a task, and where it was found. */
export interface Difference extends Mismatch {
  readonly task: string;
  /** The recorded message that it is found at, and that message's time. */
  readonly seq: number;
  readonly ts: string;
  /** The files that the call read, and that no longer hold what they did. */
  readonly files: readonly string[];
}

/** Returns a mismatch if two values differ as JSON, whatever the order of their keys. */
export function compareAsJson(what: string, before: unknown, after: unknown): Mismatch | undefined {
  const [recorded = "", now = ""] = [before, after].map((value) => (value === undefined ? "" : toJson(value, 2)));
  const isSame = recorded === now || (recorded && now && isDeepStrictEqual(JSON.parse(recorded), JSON.parse(now)));
  return isSame ? undefined : { what, recorded, now };
}

/** Returns a message's text, with a line for each of its calls. */
export function formatMessage(message: Message): string {
  if (message.role === "tool") return message.blocks[0].text;
  const calls = listCalls(message).map((call) => `${call.name} ${call.arguments}`);
  return [joinText(message), ...calls].filter((line) => line !== "").join("\n");
}

function compareResults(recorded: ToolResult, now: ToolResult): Mismatch | undefined {
  const differ = (how: string) => ({ what: `${now.name} ${how}`, recorded: recorded.text, now: now.text });
  if (recorded.status === "ok" && now.status !== "ok")
    return differ(wasTurnedAway(now) ? "is now refused" : "now fails");
  if (recorded.status !== "ok" && now.status === "ok") return differ("is now accepted");
  if (recorded.text !== now.text) return differ("gives another result");
  return compareAsJson(`${now.name} ends the attempt otherwise`, recorded.ending, now.ending);
}

const describeOffer = ({ offered, forced }: Reply) => ({ offered: offered ?? "every tool", forced });

/** Returns how a message differs from the recorded one in its place. Times, ids and token counts are not compared. */
export function compareMessages(recorded: Message, now: Message): Mismatch | undefined {
  if (recorded.role === "tool" && now.role === "tool") return compareResults(recorded.blocks[0], now.blocks[0]);
  const texts = { recorded: formatMessage(recorded), now: formatMessage(now) };
  const differ = (what: string) => ({ what, ...texts });
  if (recorded.role !== now.role || recorded.origin !== now.origin) return differ("the attempt takes another step");
  if (recorded.role !== "assistant" || now.role !== "assistant") {
    return texts.recorded === texts.now ? undefined : differ("the model is told something else");
  }
  if (texts.recorded !== texts.now) return differ(`${listCalls(now)[0]?.name} is given other arguments`);
  return compareAsJson("other tools are offered", describeOffer(recorded), describeOffer(now));
}

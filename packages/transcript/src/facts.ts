import { listCalls, type CheckpointMessage } from "@ancalagon/contracts";
import { tally } from "./tally.ts";

/** These are what every turn needs to know of the whole history. */
interface Facts {
  replies: number;
  notesRead: number;
  lastNews: number;
  hasInterruption: boolean;
  checkpoint?: CheckpointMessage;
  readonly callIds: Set<string>;
  /** This has the tool of each call that succeeded, in order. */
  readonly called: string[];
}

export const readFacts = tally(
  (): Facts => ({ replies: 0, notesRead: 0, lastNews: 0, hasInterruption: false, callIds: new Set(), called: [] }),
  (facts, message) => {
    if (message.role === "checkpoint") facts.checkpoint = message;
    else if (message.role === "user") {
      facts.notesRead = message.note ?? facts.notesRead;
      facts.lastNews = message.news_through ?? facts.lastNews;
    } else if (message.role === "tool") {
      const [{ name, status }] = message.blocks;
      facts.hasInterruption ||= status === "interrupted";
      if (status === "ok") facts.called.push(name);
    } else {
      facts.replies++;
      for (const { id } of listCalls(message)) facts.callIds.add(id);
    }
  },
);

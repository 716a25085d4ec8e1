import { DamagedFile, Message, timestamp, type Clock, type Draft } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import { upgradeMessage } from "../format-1.ts";
import { declareJournal } from "../journal.ts";
import { maskMessage } from "../masked-records.ts";
import type { Secrets } from "../secrets.ts";

/** A task's conversation, open for its one writer. */
export interface Transcript {
  /** These are the messages so far. A list that has been read stays as it is, so read it again after an append. */
  readonly messages: readonly Message[];
  /** Stamps the message, masks it and writes it. */
  append(draft: Draft): void;
}

export function declareTranscript(fs: FileSystem, path: PurePath, secrets: Secrets) {
  const file = declareJournal(fs, path, {
    schema: Message,
    upgrade: upgradeMessage,
    mask: (message) => maskMessage(secrets, message),
    isSyncedAtOnce: ({ role }) => role === "assistant",
    keep: (messages, cut) => messages.slice(0, cut.messages),
  });

  /** Refuses a history with a line missing or repeated, which would otherwise pass for a whole one. */
  function requireSequence(messages: readonly Message[]): readonly Message[] {
    const index = messages.findIndex((message, at) => message.seq !== at + 1);
    if (index === -1) return messages;
    throw new DamagedFile(`${path.text}, line ${index + 1},`, [`its seq is ${messages[index]?.seq}, not ${index + 1}`]);
  }

  return {
    ...file,
    read: () => requireSequence(file.read()),
    /** Reads a transcript from which a person may have taken lines out, as they may from a recording. */
    readExcerpt: () => file.read(),
    open({ agent, clock }: { readonly agent: number; readonly clock: Clock }): Transcript {
      const journal = file.open();
      requireSequence(journal.records);
      return {
        get messages() {
          return journal.records;
        },
        append: (draft) => journal.append({ ...draft, agent, seq: journal.length + 1, ts: timestamp(clock) }),
      };
    },
  };
}

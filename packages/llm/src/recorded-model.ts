import {
  DamagedFile,
  Message,
  readJournal,
  type Model,
  type ModelFault,
  type ModelReply,
  type Usage,
} from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";

const NO_USAGE: Usage = { input: 0, output: 0, cached: 0, estimated: true };

/** Plays back the replies saved in a run folder, by task and turn, whatever it is asked. */
export function recordedModel(fs: FileSystem, runFolder: PurePath): Model {
  const recorded = (task: string, turn: number): ModelReply | ModelFault => {
    const path = runFolder.join("tasks", task, "transcript.jsonl");
    const reply = readJournal(fs, path, Message).filter((message) => message.role === "assistant")[turn - 1];
    if (!reply) return { kind: "failed", reason: `The recording has no reply ${turn} in ${path.text}.` };
    return { kind: "reply", blocks: reply.blocks, usage: reply.usage ?? NO_USAGE };
  };
  return {
    name: "recording",
    async complete({ task, turn, signal }) {
      signal.throwIfAborted();
      try {
        return recorded(task, turn);
      } catch (error) {
        if (error instanceof DamagedFile) return { kind: "failed", reason: error.message };
        throw error;
      }
    },
  };
}

import {
  DamagedFile,
  Message,
  type Model,
  type ModelFault,
  type ModelReply,
  type ModelRequest,
  type Usage,
} from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";
import { openRunFolder } from "@ancalagon/store";

const NO_USAGE: Usage = { input: 0, output: 0, cached: 0, estimated: true };

/** Returns the checkpoint that was written just before `turn`, as the call that would write it again. */
function replayCheckpoint(messages: readonly Message[], { turn, force = "" }: ModelRequest): ModelReply | ModelFault {
  const replies = messages.filter(({ role }) => role === "assistant");
  const found = messages
    .slice(replies[turn - 2]?.seq, replies[turn - 1]?.seq)
    .find((message) => message.role === "checkpoint");
  if (!found) return { kind: "failed", reason: `The recording has no checkpoint before reply ${turn}.` };
  const earlier = messages.slice(0, found.seq - 1).findLast((message) => message.role === "checkpoint")?.blocks[0];
  const withdrawn = earlier ? [...earlier.established, ...earlier.ruled_out] : [];
  const written = JSON.stringify({ ...found.blocks[0], withdrawn });
  return {
    kind: "reply",
    blocks: [{ kind: "tool_call", id: "recorded", name: force, arguments: written }],
    usage: found.usage,
  };
}

/** Plays back the replies saved in a run folder, by task and turn, whatever it is asked. */
export function recordedModel(fs: FileSystem, runFolder: PurePath): Model {
  const read = new Map<string, readonly Message[]>();
  const findReply = (request: ModelRequest): ModelReply | ModelFault => {
    const { task, turn } = request;
    const { path, readExcerpt } = openRunFolder(fs, runFolder).task(task).transcript;
    const messages = read.get(task) ?? readExcerpt();
    read.set(task, messages);
    if (request.purpose === "checkpoint") return replayCheckpoint(messages, request);
    const reply = messages.filter((message) => message.role === "assistant")[turn - 1];
    if (!reply) return { kind: "failed", reason: `The recording has no reply ${turn} in ${path.text}.` };
    return { kind: "reply", blocks: reply.blocks, usage: reply.usage ?? NO_USAGE };
  };
  return {
    name: "recording",
    async complete(request) {
      request.signal.throwIfAborted();
      try {
        return findReply(request);
      } catch (error) {
        if (error instanceof DamagedFile) return { kind: "failed", reason: error.message };
        throw error;
      }
    },
  };
}

// What both peers are asked: the same tool and the same goals as Ancalagon's roles get.
import { readFile } from "node:fs/promises";
import { z } from "zod";

export const baseURL = process.env.OPENAI_BASE_URL;
export const SYSTEM = "You read files.";

export const READ_FILE = {
  description: "Read a text file.",
  schema: z.object({ path: z.string() }),
  run: ({ path }) => readFile(path, "utf8"),
};

/** Runs `agents` conversations of `reads` tool turns each, eight at once. */
export async function work(converse) {
  const [agents, reads] = process.argv.slice(2).map(Number);
  let started = 0;
  const lane = async () => {
    while (started < agents) await converse(`reads ${reads}`, started++);
  };
  await Promise.all(Array.from({ length: 8 }, lane));
}

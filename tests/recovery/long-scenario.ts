// What the long form of the scenario adds: a task that outgrows its window, a traversal, and a follow-up on the finished run.
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { DISK, PurePath } from "@ancalagon/fs";
import { openTaskFolder } from "@ancalagon/store";
import { call } from "@ancalagon/testing";

const PAGES = [1, 2, 3, 4];
const ASKED = [1, 2];
const WORD = "The word is heron.";
export const QUESTION = "What is the word?";
const INSTRUCTIONS = "Quote the line.";

/** A walk starts a crashed ask again twice, and then reports it as unanswered. */
const TRIES = 3;

const WALK = `import { defineTraversal, Evidence } from "@ancalagon/traversal";
import * as v from "valibot";
export const walk = defineTraversal({
  input: v.object({}),
  answer: v.array(v.string()),
  touchpoints: {
    line: { input: v.string(), answer: Evidence, instructions: "${INSTRUCTIONS}", show: (path) => [{ path }] },
  },
  async walk(_, { askAll }) {
    const replies = await askAll("line", ${JSON.stringify(ASKED.map((page) => `data/${page}.txt`))});
    return replies.map((reply) => reply.answer?.quote ?? reply.reason);
  },
});`;

const endOf = (page) => `End of page ${page}.`;

/** Writes the files that the long form needs in `base`, and returns `config` with its roles. */
export function extendProject(base, { roles, workspace, limits, ...config }) {
  mkdirSync(`${base}/data`);
  for (const page of PAGES) writeFileSync(`${base}/data/${page}.txt`, `${endOf(page)}\n${page === 1 ? WORD : ""}`);
  writeFileSync(`${base}/walk.mjs`, WALK);
  return {
    ...config,
    workspace: { ...workspace, read_roots: ["./data"] },
    limits: { ...limits, compact_above_tokens: 10_000 },
    traversal: { role: "quoter" },
    roles: {
      ...roles,
      lead: { ...roles.lead, tools: [...roles.lead.tools, "delegate_reader", "delegate_walker"] },
      reader: { profile: "Answering", tools: ["read_file"] },
      quoter: { profile: "Answering" },
      walker: { profile: "Deterministic", run: { module: "./walk.mjs", name: "walk" } },
    },
  };
}

/** The root's further children, with the call that starts each. */
export const DELEGATIONS = {
  reader: call("delegate_reader", { task_id: "reader", goal: "reader" }),
  walk: call("delegate_walker", { task_id: "walk", goal: "walk", input: {} }),
};

const findLatest = (said, pattern) => Math.max(0, ...[...said.matchAll(pattern)].map(([, page]) => Number(page)));
const recall = (said) => (said.includes(WORD) ? WORD : "I forget.");
const read = (page) => call("read_file", { path: `data/${page}.txt` });

/** What the model replies, by the first line of a task's goal. */
export const MINDS = {
  /** It muses at such length that only a checkpoint can carry the first page's word to its answer. */
  reader(said) {
    const page = Math.max(findLatest(said, /End of page (\d)/g) + 1, findLatest(said, /On to page (\d)/g));
    if (!PAGES.includes(page)) return call("submit_answer", { text: recall(said) });
    return [`On to page ${page}. ${"Let me think. ".repeat(1000)}`, read(page)];
  },
  [INSTRUCTIONS](said) {
    const page = findLatest(said, /End of page (\d)/g);
    return call("submit_answer", { path: `data/${page}.txt`, start_line: 1, end_line: 1, quote: endOf(page) });
  },
  [QUESTION](said) {
    const evidence = [{ path: "data/1.txt", start_line: 2, end_line: 2, quote: WORD }];
    return said.includes(WORD) ? call("submit_answer", { text: WORD, evidence }) : read(1);
  },
};

export const writeCheckpoint = (said) => call("write_checkpoint", { established: [recall(said)] });

/** Returns the folder of the run's follow-up, once there is one. */
export const findFollowUp = (runDir) => globSync(`${runDir}/follow-up-*/config.json`).map(dirname)[0];

function findAsk(runDir, page) {
  const isAbout = (spec) => readFileSync(spec, "utf8").includes(endOf(page));
  return dirname(globSync(`${runDir}/tasks/walk.*/spec.json`).find(isAbout));
}

/** Returns the folder of the task that a request comes from. */
export function locateTask(runDir, mind, said) {
  if (mind === INSTRUCTIONS) return findAsk(runDir, findLatest(said, /End of page (\d)/g));
  return mind === QUESTION ? `${findFollowUp(runDir)}/tasks/root` : `${runDir}/tasks/${mind}`;
}

const open = (folder) => openTaskFolder(DISK, PurePath.of(folder));

function readValue(dir) {
  const folder = open(dir);
  return folder.outcome(folder.findLastAgent()).find()?.value;
}

function countCrashes(runDir, ask) {
  using bus = new DatabaseSync(`${runDir}/bus.db`);
  const events = "agent_events e join agents a on a.id = e.agent join tasks t on t.id = a.task";
  const query = bus.prepare(`select count(*) as count from ${events} where t.name = ? and e.status = 'crashed'`);
  return query.get(PurePath.of(ask).name).count;
}

/** Lists what the finished run and its follow-up lack. */
export function findLosses(runDir) {
  const cuts = open(`${runDir}/tasks/reader`)
    .transcript.read()
    .flatMap(({ through }) => through ?? []);
  const quotes = readValue(`${runDir}/tasks/walk`)?.answer ?? [];
  const isAnswered = (page, index) =>
    quotes[index] === endOf(page) || countCrashes(runDir, findAsk(runDir, page)) === TRIES;
  const followUp = `${findFollowUp(runDir)}/tasks/root`;
  const checks = {
    "the checkpoint": cuts.length > 0 && new Set(cuts).size === cuts.length,
    "the reader's word": readValue(`${runDir}/tasks/reader`)?.text === WORD,
    "an ask's answer": ASKED.every(isAnswered),
    "the follow-up's answer": existsSync(followUp) && readValue(followUp)?.text === WORD,
  };
  return Object.keys(checks).filter((name) => !checks[name]);
}

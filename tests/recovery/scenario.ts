// The run that the sweeps and the chaos command interrupt: two delegations, a question that goes up to the person and
// comes down again, a note, and three unsafe effects. The model and the operator here react to whatever a kill leaves.
// The long form adds what long-scenario.ts has.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { DISK, PurePath } from "@ancalagon/fs";
import { answerTask, decideCall, findTask, noteTask, openRun, readOutcome } from "@ancalagon/runtime";
import { call, scriptedServer } from "@ancalagon/testing";
import { latestCheckpoint, readTranscript } from "@ancalagon/transcript";
import { stringify } from "smol-toml";
import * as long from "./long-scenario.ts";

const CHILDREN = ["a", "b"];
const [NOTE, REPLY] = ["Mind the gap.", "Paint it green."];

export const ANSWER = `a read 1 note and was told: ${REPLY} b is done.`;

/** `effect` is an unsafe tool with the name and arguments of append_file, or the built-in one. */
export function configFor({ url, atOnce, effect = "append_file" }) {
  return {
    workspace: { write_roots: ["./out"] },
    model: { name: "scripted", base_url: url },
    limits: { max_concurrent_agents: atOnce },
    run: { role: "lead", goal: "root" },
    roles: {
      lead: {
        profile: "Answering",
        tools: ["delegate_helper", "collect_task", "answer_task", "retry_task", "need_input", effect],
      },
      helper: { profile: "Answering", tools: ["need_input", effect] },
    },
  };
}

/** Makes `base` a project for the real command, which must be given the model's address in OPENAI_BASE_URL. */
export function writeProject(base, atOnce, isLong = false) {
  const config = configFor({ url: undefined, atOnce, effect: { module: "./effect.mjs", name: "append" } });
  writeFileSync(`${base}/ancalagon.toml`, stringify(isLong ? long.extendProject(base, config) : config));
  copyFileSync(`${import.meta.dirname}/effect.mjs`, `${base}/effect.mjs`);
}

const submit = (text) => call("submit_answer", { text });

/** The task's effect until it is known to have happened, and after that `next`. */
function afterEffect(task, said, next) {
  if (/^Added |confirms that it took effect/m.test(said)) return next;
  return call("append_file", { path: "out/effects.log", content: `${task}\n` });
}

/** The parent's next call for one child, going by the last that it heard of it. */
function callFor(task, said) {
  const last = said.match(new RegExp(`Task ${task} .*|"task":"${task}".*`, "g"))?.at(-1);
  if (last === undefined) return [long.DELEGATIONS[task] ?? call("delegate_helper", { task_id: task, goal: task })];
  if (last.includes("has completed")) return [call("collect_task", { task })];
  // Retrying a blocked child is tried as well, and must get nowhere.
  if (/ended as|blocked until/.test(last)) return [call("retry_task", { task })];
  if (!last.includes("needs_input")) return [];
  return [
    said.includes(REPLY)
      ? call("answer_task", { task, answer: REPLY })
      : call("need_input", { question: "Which colour?" }),
  ];
}

const MINDS = {
  root(said, others) {
    const answers = CHILDREN.map((task) => new RegExp(`"task":"${task}".*"text":"(.*)"`).exec(said)?.[1]);
    const hasOthers = others.every((task) => said.includes(`"task":"${task}","kind":"completed"`));
    if (answers.every(Boolean) && hasOthers) return afterEffect("root", said, submit(answers.join(" ")));
    const calls = [...CHILDREN, ...others].flatMap((task) => callFor(task, said));
    const mayIdle = calls.every(({ name }) => name !== "collect_task" && name !== "need_input");
    return mayIdle ? [...calls, call("idle")] : calls;
  },
  a(said) {
    const answer = submit(`a read ${said.split(NOTE).length - 1} note and was told: ${REPLY}`);
    return afterEffect("a", said, said.includes(REPLY) ? answer : call("need_input", { question: "Which colour?" }));
  },
  b: (said) => afterEffect("b", said, submit("b is done.")),
  ...long.MINDS,
};

/** A folder and a model server for one run. `onRequest` hears of each model call. `at` is the path of an earlier trial, to use again. */
export async function newTrial({ within = tmpdir(), onRequest = () => {}, isLong = false, at = "" }) {
  if (at) mkdirSync(at);
  const base = at || realpathSync(mkdtempSync(`${within}/ancalagon-trial-`));
  const runDir = `${base}/run`;
  const log = `${base}/out/effects.log`;
  const effects = () => (existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : []);
  const furthest = new Map();
  const faults = { lost: [], askedAgain: [] };
  const resolved = [];

  /** Notes a request for a turn whose reply is saved already, or for one that the task had got past. */
  function checkTurn(folder, turnInView) {
    const messages = readTranscript(DISK, PurePath.of(folder));
    const replies = messages.filter(({ role }) => role === "assistant");
    const turn = turnInView + replies.filter(({ seq }) => seq <= latestCheckpoint(messages)?.through).length;
    if (replies.length >= turn) faults.askedAgain.push(`${folder}, turn ${turn}`);
    if (turn < furthest.get(folder)) faults.lost.push(`${folder}, turn ${turn}`);
    furthest.set(folder, turn);
  }

  const server = await scriptedServer(({ messages, turn, force }) => {
    const said = messages.map(({ text }) => text).join("\n");
    onRequest();
    if (force === "write_checkpoint") return long.writeCheckpoint(said);
    const [mind] = messages[0].text.split("\n");
    checkTurn(long.locateTask(runDir, mind, said), turn);
    return MINDS[mind](said, isLong ? Object.keys(long.DELEGATIONS) : []);
  });

  /** Looks at the world, as an operator must, before saying what became of a call. */
  async function resolve(run, task) {
    const decision = effects().includes(readOutcome(run, task).call.arguments.content.trim())
      ? "happened"
      : "not_happened";
    resolved.push(decision);
    await decideCall(run, task, decision);
  }

  async function steer(run) {
    for (const task of await run.bus.tasks({ statuses: ["blocked"] })) await resolve(run, task);
    const root = await findTask(run, "root");
    if (root.status !== "needs_input") return;
    if (run.folder.task("a").notes.count() === 0) await noteTask(run, await findTask(run, "a"), NOTE);
    await answerTask(run, root, REPLY);
  }

  return {
    base,
    runDir,
    server,
    resolved,
    /** Does what a run at rest is waiting for. */
    async operate(host) {
      await using run = await openRun(host, { runDir });
      return await steer(run);
    },
    /** What went wrong, by kind, given the run's last outcome. */
    faults: (outcome) => ({
      stuck: outcome.kind === "completed" ? [] : [`${outcome.kind}: ${outcome.summary}`],
      lost: [
        ...faults.lost,
        ...(isLong && outcome.kind === "completed" ? long.findLosses(runDir) : []),
        ...(outcome.value?.text === ANSWER ? [] : [`the answer is ${JSON.stringify(outcome.value)}`]),
        ...["root", ...CHILDREN].filter((task) => !effects().includes(task)).map((task) => `the effect of ${task}`),
      ],
      askedAgain: faults.askedAgain,
      repeated: effects().filter((line, index, all) => all.indexOf(line) < index),
    }),
    async [Symbol.asyncDispose]() {
      await server.close();
      rmSync(base, { recursive: true, force: true });
    },
  };
}

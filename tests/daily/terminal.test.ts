import { readdirSync } from "node:fs";
import { call } from "@ancalagon/testing";
import { describe, expect, test } from "vitest";
import { gate, project, until } from "../support/cli.ts";
import { CTRL_C, CTRL_D, ENTER, HAS_TERMINAL, onTerminal } from "../support/terminal.ts";

const RUN = ["run", "--run-dir", "run"];
const [ASKED, APPROVE, HAPPENED] = ["Your answer (", "Approve? [y/n]", "Did it take effect? [y/n]"];

const config = (more = "") => ({
  "ancalagon.toml": `model.name = "scripted"
run.goal = "LEAD"
workspace.write_roots = ["out"]
[roles.root]
profile = "Answering"
${more || 'tools = ["need_input", "append_file"]\napprove = ["append_file"]'}`,
});

const question = call("need_input", { question: "Which schema?\u001B[2J" });
const append = (content) => call("append_file", { path: "out/log", content });
const echo = ({ messages }) => call("submit_answer", { text: `Heard: ${messages.at(-1).text}` });
const listOperatorEvents = (p) => p.query("select summary from agent_events where source = 'operator'");

describe.runIf(HAS_TERMINAL)("on a terminal", () => {
  test("one command takes a question, an approval and a denial, and records them as the steering commands do", async () => {
    const script = [question, append("one"), append("two"), echo];
    const p = await project(config(), script);
    const terminal = onTerminal(p, ...RUN);
    await terminal.reply(ASKED, ENTER);
    await terminal.reply(ASKED, `That of 2019, é${ENTER}`);
    await terminal.see('In full: append_file {"path":"out/log","content":"one"}');
    await terminal.reply(APPROVE, `yes, but only once${ENTER}`);
    await terminal.reply(APPROVE, `Y${ENTER}`);
    await terminal.reply(APPROVE, `n Not that one.${ENTER}`);
    const { code, screen, raw } = await terminal.ended;
    expect([code, p.read("out/log")]).toEqual([0, "one"]);
    expect(screen).toContain("Heard: Not run: the operator denied this call. Not that one.");
    expect(raw).not.toContain("schema?\u001B");

    const byHand = await project(config(), script);
    for (const words of [
      ["answer", "--answer", "That of 2019, é"],
      ["approve"],
      ["deny", "--reason", "Not that one."],
    ]) {
      expect((await byHand.run()).code).toBe(3);
      await byHand.on(...words);
    }
    await byHand.run();
    const readRecord = (one) => ({
      events: one.events(),
      causes: listOperatorEvents(one),
      messages: one.transcript().map(({ role, origin, agent, blocks }) => ({ role, origin, agent, blocks })),
      ledger: one.lines("run/tasks/root/ledger.jsonl").map(({ kind, reason }) => [kind, reason]),
    });
    expect(readRecord(p)).toEqual(readRecord(byHand));
  });

  test.for([
    ["Ctrl-C", CTRL_C, 130],
    ["Ctrl-D", CTRL_D, 3],
  ])("%s at a prompt records nothing, and the next run asks again", async ([, key, exit]) => {
    const p = await project(config(), [question, append("one"), echo]);
    for (const [shown, status, keys] of [
      [ASKED, "needs_input", "2019"],
      [APPROVE, "blocked", "y"],
    ]) {
      const terminal = onTerminal(p, ...RUN);
      if (shown === APPROVE) await terminal.reply(ASKED, `2019${ENTER}`);
      await terminal.reply(shown, key === CTRL_C ? keys + key : key);
      const { code, screen } = await terminal.ended;
      expect([code, p.task("root").status]).toEqual([exit, status]);
      expect(screen).toContain("--run-dir run --task root");
    }
    expect([p.exists("out/log"), p.server.requests.length]).toEqual([false, 2]);
    const last = onTerminal(p, ...RUN);
    await last.reply(APPROVE, `y${ENTER}`);
    expect([(await last.ended).code, p.read("out/log")]).toEqual([0, "one"]);
  });

  test("Ctrl-C still stops the work that follows a prompt", async () => {
    const p = await project(config(), [question, () => gate().opened]);
    const terminal = onTerminal(p, ...RUN);
    await terminal.reply(ASKED, `2019${ENTER}`);
    await until(() => p.server.requests.length === 2);
    terminal.type(CTRL_C);
    expect([(await terminal.ended).code, p.task("root").status]).toEqual([130, "paused"]);
  });

  test("a y that was typed before the call was shown approves nothing, and pasted lines are one answer", async () => {
    const held = gate();
    const p = await project(config(), [question, () => held.opened.then(() => append("one")), echo]);
    const terminal = onTerminal(p, ...RUN);
    await terminal.reply(ASKED, `first${ENTER}y${ENTER}`);
    await until(() => p.server.requests.length === 2);
    expect(p.server.requests[1].messages.at(-1).text).toBe("first\ny");
    terminal.type(`y${ENTER}`);
    await terminal.see("y\n");
    held.open();
    await terminal.reply(APPROVE, `n${ENTER}`);
    expect([(await terminal.ended).code, p.exists("out/log")]).toEqual([0, false]);
  });

  test.for([
    ["y", "x"],
    ["n", "xx"],
  ])("%s to a call that a crash interrupted leaves %s", async ([key, log]) => {
    const tool = `import { appendFileSync, readFileSync } from "node:fs";
import * as v from "valibot";
export const pay = { name: "pay", description: "Pays.", input: v.object({}), run() {
  const log = new URL("log", import.meta.url);
  appendFileSync(log, "x");
  if (readFileSync(log, "utf8") === "x") process.kill(process.pid, "SIGKILL");
} };`;
    const files = { ...config('tools = [{ module = "./pay.ts", name = "pay" }]'), "pay.ts": tool };
    const p = await project(files, [call("pay"), echo]);
    expect((await p.run()).json.kind).toBe("crashed");
    const terminal = onTerminal(p, ...RUN);
    for (const typed of ["no idea", "n, I think", key]) await terminal.reply(HAPPENED, typed + ENTER);
    expect([(await terminal.ended).code, p.read("log")]).toEqual([0, log]);
  });

  test("the approvals of two children are put one after the other", async () => {
    const roles = `tools = ["delegate_writer", "collect_task"]
[roles.writer]
profile = "Answering"
tools = ["append_file"]
approve = ["append_file"]`;
    const delegate = (id) => call("delegate_writer", { task_id: id, goal: `WRITE ${id}` });
    const p = await project(config(roles), ({ messages, turn }) => {
      const [{ text: goal }] = messages;
      if (goal !== "LEAD") return turn === 1 ? append(goal.at(-1)) : call("submit_answer", { text: "done" });
      if (turn === 1) return [delegate("a"), delegate("b"), call("idle")];
      return [
        call("collect_task"),
        p.exists("out/log") ? call("submit_answer", { text: "done" }) : [],
        call("idle"),
      ].flat();
    });
    const terminal = onTerminal(p, ...RUN);
    await terminal.reply(APPROVE, `n${ENTER}`);
    await terminal.reply(APPROVE, `y${ENTER}`);
    expect([(await terminal.ended).code, p.read("out/log")]).toEqual([0, "b"]);
  });

  test("a prompt gives way when its task is answered from another terminal", async () => {
    const p = await project(config(), [question, echo]);
    const terminal = onTerminal(p, ...RUN);
    await terminal.see(ASKED);
    await p.on("answer", "--answer", "From elsewhere.");
    expect(await terminal.ended).toMatchObject({ code: 0, screen: expect.stringContaining("Heard: From elsewhere.") });
  });

  test("what was typed earlier answers no question, and a pause from elsewhere outlasts the answer", async () => {
    const held = gate();
    const p = await project(config(), [() => held.opened.then(() => question), echo]);
    const terminal = onTerminal(p, ...RUN);
    await until(() => p.server.requests.length === 1);
    terminal.type(`stray${ENTER}`);
    await terminal.see("stray");
    held.open();
    await terminal.see(ASKED);
    await p.on("pause");
    terminal.type(`2019${ENTER}`);
    expect([(await terminal.ended).code, p.server.requests.length]).toEqual([3, 1]);
    expect((await p.run()).json.value.text).toBe("Heard: 2019");
  });

  test("ask puts the investigator's question too", async () => {
    const p = await project({}, [question, echo, echo]);
    const terminal = onTerminal(p, "ask", "What?", "--model", "scripted");
    await terminal.reply(ASKED, `2019${ENTER}`);
    expect((await terminal.ended).code).toBe(0);
    expect(p.server.requests[1].messages.at(-1).text).toBe("2019");
  });
});

describe("a bare run", () => {
  const countRuns = (p) => readdirSync(p.path(".ancalagon/runs")).length;

  test.for([[["run"]], [["run", "--goal", "Another."]], [["ask", "What?", "--model", "scripted"]]])(
    "goes on with the run that was answered, after %j",
    async ([start]) => {
      const p = await project(config(), [question, echo, echo]);
      await p.cli("check");
      expect((await p.cli(...start)).code).toBe(3);
      await p.cli("answer", "--answer", "2019");
      const { code, stderr } = await p.cli("run");
      expect([code, countRuns(p), p.server.requests[1].messages.at(-1).text]).toEqual([0, 1, "2019"]);
      expect(stderr).toMatch(/^Going on with \.ancalagon\/runs\/r_/);
    },
  );

  test("names the waiting run when it is unanswered, or other work is asked for", async () => {
    const p = await project(config(), [question, echo]);
    const first = (await p.cli("run", "--json")).json.run_dir;
    expect((await p.cli("run")).stderr).toMatch(
      /^Passing over \S+, which still waits for you.*\n {2}ancalagon run --run-dir/,
    );
    await p.cli("cancel");
    await p.cli("answer", "--run-dir", first, "--answer", "2019");
    expect((await p.cli("run", "--goal", "Another.")).stderr).toContain("has been steered, and waits to go on");
    await p.cli("cancel");
    p.write("ancalagon.toml", p.read("ancalagon.toml").replace("LEAD", "Edited."));
    expect((await p.cli("run")).stderr).toContain("has been steered, and waits to go on");
    expect([countRuns(p), p.server.requests.at(-1).messages[0].text]).toEqual([4, "Edited."]);
  });
});

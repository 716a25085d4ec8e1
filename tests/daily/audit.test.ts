import { readdirSync } from "node:fs";
import { call, httpError } from "@ancalagon/testing";
import { describe, expect, test } from "vitest";
import { describer } from "../map/describer.ts";
import { BANK } from "../map/system.ts";
import { gate, project, until } from "../support/cli.ts";
import { CTRL_C, ENTER, HAS_TERMINAL, onTerminal } from "../support/terminal.ts";

const AUDIT = ["audit", "--run-dir", "run", "--model", "judge"];

const verdict = (supported, reason = "Seen.") => call("submit_answer", { reason, supported });

/** This judge compares the number in the claim with the number in the lines that it is shown. */
function compare({ messages: [{ text }] }) {
  const [said, shown] = [/"claim": "fee\d+ is (\d+)/.exec(text)[1], /^\d+\tfee\d+ = (\d+)$/m.exec(text)[1]];
  return verdict(said === shown, `It is ${shown}.`);
}

/** A finished run with so many claims. Every quote is true, and its author has every tenth claim wrong. */
async function makeRun(count, judge = compare, remark = "") {
  const lines = Array.from({ length: count }, (_, n) => `fee${n} = ${n}`);
  const findings = lines.map((quote, n) => ({
    claim: `fee${n} is ${n % 10 === 3 ? n + 1 : n}${remark}`,
    evidence: [{ path: "fees.py", start_line: n + 1, end_line: n + 1, quote }],
  }));
  const p = await project({ "fees.py": `${lines.join("\n")}\n` }, (request) =>
    request.tools.includes("read_file") ? call("submit_answer", { summary: "Fees.", findings }) : judge(request),
  );
  await p.cli("init", "--model", "author");
  expect((await p.run()).code).toBe(0);
  return p;
}

const countAsked = (p) => p.server.requests.length - 1;

test("the interval holds the true 10% in at least 90 of 100 seeded samples", { timeout: 600_000 }, async () => {
  const p = await makeRun(300);
  const audits = [];
  for (let seed = 1; seed <= 100; seed++)
    audits.push((await p.cli(...AUDIT, "--sample", "20", "--seed", String(seed), "--json")).json);
  const held = audits.filter(({ interval: { low, high } }) => low <= 0.1 && high >= 0.1).length;
  console.log(`The interval held the true rate in ${held} of ${audits.length} samples.`);
  expect(held).toBeGreaterThanOrEqual(90);
  expect(audits.reduce((sum, { rate }) => sum + rate, 0) / 100).toBeCloseTo(0.1, 1);
  expect(Math.max(...audits.map(({ interval: { low, high } }) => high - low))).toBeLessThan(0.5);
});

test("an audit lists what failed, the report shows it, and the answer stays as it was", async () => {
  const p = await makeRun(20, compare, " <img src=x>\u001B[2J");
  const exported = (await p.on("export")).stdout;
  const { code, stdout } = await p.cli(...AUDIT);
  expect([code, countAsked(p)]).toEqual([0, 20]);
  expect(stdout).toContain(
    "Error rate: 10% (95% interval: 10% to 10%). No support was found for 2 of the 20 claims. Judged by the model judge, from the cited lines alone.",
  );
  expect(stdout).toContain(
    "findings[13]: not supported. It cites fees.py:14\n> claim: fee13 is 14 <img src=x>\\u001b[2J\nWhy:\n> It is 13.",
  );
  expect(p.exists("run/audit-1/tasks/root/asks.jsonl")).toBe(true);

  const own = await p.on("audit", "--sample", "5", "--json");
  expect(own.json).toMatchObject({ sampled: 5, judge: { kind: "model", name: "author", is_author: true } });
  await p.on("report");
  expect(p.read("run.html")).toMatch(
    /id="audit"[^]*author, which also worked on the answer[^]*audited by a model[^]*Error rate: 10%[^]*fee13 is 14 &lt;img/,
  );
  expect((await p.on("export")).stdout).toBe(exported);
});

test.for([
  ["prose", "Supported."],
  ["a word for a boolean", verdict("yes")],
  ["no verdict", call("submit_answer", { reason: "Supported." })],
  ["broken JSON", call("submit_answer", '{"reason": "", "supported": tru')],
  ["a refusal", httpError(400, "No.")],
])("%s is never support", async ([, reply]) => {
  const p = await makeRun(3, (request) => (request.messages[0].text.includes("fee1 is") ? reply : compare(request)));
  const { code, json } = await p.cli(...AUDIT, "--json");
  expect([code, json.supported, json.unsupported, json.no_verdict, json.rate]).toEqual([4, 2, 0, 1, 1 / 3]);
  expect(json.failed).toMatchObject([{ at: "findings[1]", verdict: "no_verdict" }]);
});

test("lines that have moved are judged where they are, and lines that have changed are not judged", async () => {
  const p = await makeRun(3);
  p.write("fees.py", "# new\nfee0 = 0\nfee1 = 7\nfee2 = 2\n");
  const { json } = await p.cli(...AUDIT, "--json");
  expect([json.supported, countAsked(p)]).toEqual([2, 2]);
  expect(json.failed).toMatchObject([{ at: "findings[1]", verdict: "stale" }]);
});

test("a claim that has lost one of its quotes is not put to the judge, and an audit of only such claims is refused", async () => {
  const evidence = [1, 2].map((line) => ({ path: "a", start_line: line, end_line: line, quote: `line${line}` }));
  const p = await project({ a: "line1\nline2\n" }, [call("submit_answer", { text: "Both.", evidence })]);
  await p.cli("ask", "What?", "--model", "m", "--run-dir", "run");
  p.write("a", "line1\nother\n");
  expect(await p.cli(...AUDIT)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("No claim that was drawn can be judged"),
  });
  expect([countAsked(p), p.exists("run/audits.jsonl")]).toEqual([0, false]);
});

test("the judge may be a model that was added to the config after the run, and gets only its own key", async () => {
  const [p, other] = [await makeRun(3), await project({}, compare)];
  p.write(
    "ancalagon.toml",
    `${p.read("ancalagon.toml")}\n[models.judge]\nname = "big"\nbase_url = "${other.server.url}"\n`,
  );
  p.env.OPENAI_API_KEY = "sk-0123456789abcdef";
  expect((await p.cli(...AUDIT, "--json")).json).toMatchObject({
    supported: 3,
    judge: { name: "big", is_author: false },
  });
  expect([countAsked(p), JSON.stringify(other.server.requests).includes("sk-0123")]).toEqual([0, false]);
});

test("a map's judge sees the lines around a quote, is known as its author after a rerun, and puts no source on a map without it", async () => {
  const p = await project(BANK, (request) =>
    request.system.includes("You check") ? verdict(false, request.messages[0].text) : describer(request),
  );
  for (const _ of [1, 2]) await p.cli("map", "bank", "--model", "scripted", "--no-source");
  const { json } = await p.cli("audit", "--json");
  expect([json.context, json.judge.is_author]).toEqual([40, true]);
  expect(json.failed.find(({ says }) => says.id === "core/fees.c#fee").reason).toContain("2\t  return 3;");
  const page = p.read("ancalagon-map/index.html");
  expect([page.includes("Error rate: 100%"), page.includes("return 3")]).toEqual([true, false]);
});

test("an audit that is killed goes on, and pays for no verdict twice", async () => {
  let answered = 0;
  let limit = 6;
  const p = await makeRun(20, (request) => (answered < limit ? (answered++, compare(request)) : gate().opened));
  const { child, ended } = p.start(...AUDIT);
  await until(() => countAsked(p) === 10);
  child.kill("SIGKILL");
  await ended;
  expect(p.exists("run/audits.jsonl")).toBe(false);
  limit = Infinity;
  expect((await p.cli(...AUDIT, "--json")).json).toMatchObject({
    supported: 18,
    unsupported: 2,
    judge: { run: "audit-1" },
  });
  expect(answered).toBe(20);
});

test("a map shows its audit at once, and keeps it while its claims stay the same", async () => {
  const p = await project(BANK, (request) =>
    request.system.includes("You check") ? verdict(false) : describer(request),
  );
  const map = () => p.cli("map", "bank", "--model", "scripted", "--output", "site é");
  await map();
  const { stderr, json } = await p.cli("audit", "--model", "judge", "--json");
  expect(stderr).toContain("and so does site é/index.html");
  expect(json.failed).toContainEqual(
    expect.objectContaining({ about: ["core/pay.c#check"], says: { kind: "decision", text: "Test 1 of check." } }),
  );
  const shows = () =>
    /Error rate: 100%[^]*Judged by the model judge[^]*Test 1 of check/.test(p.read("site é/index.html"));
  expect(shows()).toBe(true);
  await map();
  expect(shows()).toBe(true);
  p.write("bank/core/fees.c", "int fee(void) {\n  return 30;\n}\n");
  await map();
  expect(p.read("site é/index.html")).not.toContain("Error rate");
  const [first] = readdirSync(p.path(".ancalagon/runs")).toSorted();
  await p.cli("audit", "--model", "judge", "--run-dir", `.ancalagon/runs/${first}`);
  expect(p.read("site é/index.html")).not.toContain("Error rate");
});

test("an answer with no claims, or a sample that is too large, is refused", async () => {
  const p = await makeRun(1001);
  expect((await p.cli(...AUDIT, "--sample", "5000")).stderr).toContain("at most 1,000 of the 1,001 claims");
  expect((await p.cli(...AUDIT, "--sample", "0")).code).toBe(2);
  const plain = await project({}, () => call("submit_answer", { text: "Words." }));
  await plain.cli("ask", "What?", "--model", "m");
  expect(await plain.cli("audit")).toMatchObject({ code: 2, stderr: expect.stringContaining("has no claim to audit") });
});

describe.runIf(HAS_TERMINAL)("a person", () => {
  test("judges at the terminal, and goes on after Ctrl-C", async () => {
    const p = await makeRun(20);
    const start = () => onTerminal(p, "audit", "--run-dir", "run", "--sample", "4");
    const first = start();
    await first.see("Claim 1 of 4");
    await first.see("\tfee");
    await first.reply("[y/n/?]", `no idea${ENTER}`);
    await first.reply("[y/n/?]", `n Wrong number.${ENTER}`);
    await first.reply("[y/n/?]", CTRL_C);
    expect([(await first.ended).code, p.exists("run/audits.jsonl")]).toEqual([130, false]);

    const second = start();
    for (const key of ["y", "?", "yes"]) await second.reply("[y/n/?]", key + ENTER);
    const { code, screen } = await second.ended;
    expect([code, screen.includes("Claim 1 of"), countAsked(p)]).toEqual([4, false, 0]);
    expect(p.lines("run/audits.jsonl")).toMatchObject([
      { judge: { kind: "person" }, supported: 2, unsupported: 1, no_verdict: 1 },
    ]);
    await p.on("report");
    expect(p.read("run.html")).toMatch(/audited by a person[^]*Judged by a person[^]*Wrong number\./);
  });

  test("sees all of a long citation", async () => {
    const a = Array.from({ length: 80 }, (_, index) => `line${index + 1}\n`).join("");
    const evidence = [{ path: "a", start_line: 2, end_line: 79, quote: "line2" }];
    const p = await project({ a }, [call("submit_answer", { text: "Many.", evidence })]);
    await p.cli("ask", "What?", "--model", "m");
    const terminal = onTerminal(p, "audit");
    await terminal.reply("[y/n/?]", `y${ENTER}`);
    expect((await terminal.ended).screen.match(/\tline\d+/g)).toHaveLength(78);
  });
});

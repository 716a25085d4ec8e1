import { call } from "@ancalagon/testing";
import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../support/chromium.ts";
import { project } from "../support/cli.ts";
import { answer, delegate, tree } from "../support/tree.ts";
import { answered, cite, useReports } from "../results/support.ts";

const MARKUP = `</pre></script><img src="http://127.0.0.1:9/x" onerror="document.title='ran'"><!-- &amp; "`;

describe.skipIf(!CHROMIUM)("the report, in Chromium (skipped where there is none)", () => {
  const open = useReports();

  test("marks citations, keeps text as text, and works by keyboard in light and dark", async () => {
    const config = tree({ leadTools: '"read_file"' })
      .replace("[limits]", '[spawner]\nname = "inProcessSpawner"\n[limits]')
      .replace("budget =", 'answer = { module = "@ancalagon/contracts", name = "Finding" }\nbudget =');
    const evidence = [cite("a.txt", MARKUP), cite("a.txt", "last"), cite("a.txt", "never"), cite("<b>.txt", "x")];
    const p = await project(
      { "ancalagon.toml": config, "a.txt": `first\r\n${MARKUP}\r\nlast\r\n`, "deep.txt": "a needle (here)" },
      {
        LEAD: [
          [MARKUP, call(MARKUP, MARKUP), delegate("a"), delegate("b")],
          call("idle", { until: "all" }),
          [call("collect_task"), call("submit_answer", { text: `${MARKUP}\n  set in`, evidence })],
        ],
        "job a": [[call("read_file", { path: "deep.txt" }), call("read_file", { path: "a.txt" })], answer("A")],
        "job b": [
          [
            call("submit_answer", { wrong: 1 }),
            call("read_file", { path: "../out" }),
            call("read_file", { path: "none" }),
          ],
          answer("B"),
        ],
      },
    );
    await p.run("--config", "ancalagon.toml", "--goal", `LEAD ${MARKUP}`);
    const { page, seen, texts } = await open(p);

    expect(await texts("h2")).toEqual(["Answer", "Timeline", "Cost"]);
    expect(await texts(".answer .text")).toEqual([`${MARKUP}\n  set in`]);
    const { citations } = (await p.on("verify", "--json")).json;
    expect(citations.map(({ status }) => status)).toEqual(["intact", "moved", "changed", "missing"]);
    expect(await texts(".citation > summary .badge")).toEqual(citations.map(({ status }) => status));
    expect(await texts(".code .cited")).toEqual([MARKUP, "last", MARKUP]);
    expect(await texts(".code mark")).toEqual([MARKUP, "last"]);
    expect(await texts("#task-b .badge")).toEqual(["completed", "2 refusals", "refused", "refused", "failed"]);

    const context = page.locator(".citation .code").first();
    expect(await context.isVisible()).toBe(false);
    // The theme's button, the three marks that link to a doubtful citation, and the heading's link come first.
    for (const key of ["/", ...Array(6).fill("Tab"), "Enter"]) await page.keyboard.press(key);
    expect(await page.getByRole("link", { name: "1 changed" }).getAttribute("href")).toBe("#a-evidence-3");
    expect(await context.innerText()).toBe(`first\n${MARKUP}\nlast`);

    await page.keyboard.type("/NEEDLE (");
    expect(await texts("output")).toEqual(["1 of 1"]);
    expect(await page.getByText("a needle (here)").isVisible()).toBe(true);
    expect(await texts(".task:visible .name b")).toEqual(["a"]);
    await page.keyboard.press("Escape");
    expect(await texts(".task:visible .name b")).toEqual(["root", "a", "b"]);
    expect(await texts(":focus b")).toEqual(["read_file"]);

    const paper = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    const light = await paper();
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await paper()).not.toBe(light);
    await page.locator("#theme").press("Enter");
    expect(await paper()).toBe(light);
    await page.reload();
    expect(await paper()).toBe(light);

    await page.setViewportSize({ width: 360, height: 700 });
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    expect([await page.locator("img").count(), await page.title(), seen]).toEqual([
      0,
      expect.stringMatching(/^LEAD/),
      [],
    ]);

    await p.on("report", "--output", "bare.html", "--no-transcripts");
    expect(p.read("bare.html")).not.toContain("needle");
  });

  test("shows what a traversal missed, and its program", async () => {
    const source = `import { defineTraversal } from "@ancalagon/traversal";
import * as v from "valibot";
export default defineTraversal({
  input: v.object({}),
  answer: v.number(),
  touchpoints: { word: { input: v.string(), answer: v.string(), instructions: "Say.", show: (path) => [{ path, start_line: path === "src/a" ? 2 : 1, end_line: 2 }] } },
  walk: async (_, { files, askAll }) => (await askAll("word", await files("src"))).length,
});`;
    const config = `model.name = "scripted"\nspawner.name = "inProcessSpawner"\nsandbox.strategy = "none"\nrun.goal = "LEAD"
traversal.role = "asked"\nroles.asked = { profile = "Answering", budget = { turns = 1 } }
roles.root = { profile = "Answering", tools = ["check_traversal", "run_traversal", "collect_task"] }`;
    const p = await project(
      { "ancalagon.toml": config, "src/a": "1\nalpha\n3\n4\n", "src/b": "beta\n" },
      {
        LEAD: [
          call("check_traversal", { program: "const a = 1;\nconst b = ;" }),
          [call("run_traversal", { task_id: "walk", program: source }), call("idle")],
          [call("collect_task"), answer("partly")],
        ],
        alpha: [call("submit_answer", { value: "a" })],
        beta: ["I would rather not."],
      },
    );
    expect((await p.run()).code).toBe(4);
    const { texts } = await open(p);
    expect(await texts("#coverage .badge, .gauge p")).toEqual([
      "partial",
      "1 of 2 asks answered",
      "1 of 5 lines shown to a model",
      "1 of 2 files shown to a model",
    ]);
    expect(await texts("#coverage td")).toContain('"src/b"');
    const unseen = await texts(".fold:has-text('lines that no model saw') td");
    expect(unseen).toEqual(["src/b", "all (1)", "1", "1", "src/a", "1, 3-4", "3", "4"]);
    expect(await texts(".task .name b")).toEqual(["root", "walk", "word: src/a", "word: src/b"]);
    expect(await texts("#task-root > summary .badge")).toEqual(["partial", "1 refusal"]);
    expect(await texts("#task-root .call[open] [data-line]")).toEqual(["const a = 1;", "const b = ;"]);
    expect(await texts("#coverage pre")).toEqual([source]);
    expect((await p.on("export")).json.traversals).toMatchObject([
      { task: "walk", program: { source }, complete: false, coverage: { asked: 2, answered: 1 } },
    ]);

    await p.cli("run", "--reuse", "run", "--run-dir", "again");
    expect((await p.cli("report", "--run-dir", "again")).stdout).toBe("again.html\n");
    expect(p.read("again.html")).toContain("<title>PARTIAL: LEAD</title>");
  });

  test("shows a quote in the middle of a minified line, and one far down a long range", async () => {
    const minified = `${"a=1;".repeat(2000)}secret(42);${"b=2;".repeat(2000)}`;
    const long = Array.from({ length: 120 }, (_, index) => `step${index + 1}();`).join("\r\n");
    const evidence = [cite("min.js", "secret(42)", 1), cite("long.c", "step100();\nstep101", 5, 110)];
    const { texts } = await open(await answered({ evidence }, { "min.js": minified, "long.c": long }));
    expect(await texts(".citation mark")).toEqual(["secret(42)", "step100();", "step101"]);
    expect((await texts(".citation .code"))[0]).toMatch(/^…(a=1;){50}secret\(42\);(b=2;){49}b=2…$/);
    expect(await texts("[data-line='96'], [data-line='95']")).toEqual(["step96();"]);
    expect(await texts(".citation .aside")).toEqual(["This is a part of lines 5-110."]);
  });

  test("can be read with no script, down to its last citation", async () => {
    const evidence = Array.from({ length: 101 }, () => cite("a.c", "two"));
    const { page } = await open(await answered({ evidence }, { "a.c": "one\ntwo\n" }), { javaScriptEnabled: false });
    await page.locator(".citation summary").last().click();
    expect(await page.locator("#a-evidence-101 .code").innerText()).toBe("one\ntwo");
  });
});

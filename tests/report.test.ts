import { pathToFileURL } from "node:url";
import { call } from "@ancalagon/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { CHROMIUM, launchChromium } from "./support/chromium.ts";
import { project } from "./support/cli.ts";
import { answer, delegate, tree } from "./support/tree.ts";

const MARKUP = `</pre></script><img src="http://127.0.0.1:9/x" onerror="document.title='ran'"><!-- &amp; "`;
const cite = (path, quote, line = 2) => ({ path, start_line: line, end_line: line, quote });

describe.skipIf(!CHROMIUM)("the report, in Chromium (skipped where there is none)", () => {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  /** Writes a project's report and opens it. `seen` has its requests and errors. */
  async function open(p, ...flags) {
    expect((await p.on("report", "--output", "a report.html", ...flags)).stdout).toBe("a report.html\n");
    const page = await browser.newPage({ offline: true });
    onTestFinished(() => page.close());
    const seen = [];
    page.on("request", (request) => request.isNavigationRequest() || seen.push(request.url()));
    page.on("console", (message) => seen.push(message.text()));
    page.on("pageerror", (error) => seen.push(error.message));
    await page.goto(pathToFileURL(p.path("a report.html")).href);
    return { page, seen, texts: (selector) => page.locator(selector).allTextContents() };
  }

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
        "job b": [call("submit_answer", { wrong: 1 }), answer("B")],
      },
    );
    await p.run("--config", "ancalagon.toml", "--goal", `LEAD ${MARKUP}`);
    const { page, seen, texts } = await open(p);

    expect(await texts("h2")).toEqual(["Answer", "Timeline", "Cost"]);
    expect(await texts(".answer .prose")).toEqual([`${MARKUP}\n  set in`]);
    const { citations } = (await p.on("verify", "--json")).json;
    expect(citations.map(({ status }) => status)).toEqual(["intact", "moved", "changed", "missing"]);
    expect(await texts(".citation > summary .badge")).toEqual(citations.map(({ status }) => status));
    expect(await texts(".passage mark")).toEqual([MARKUP, "last", MARKUP]);
    expect(await texts("#task-b .badge")).toEqual(["completed", "1 refusal", "refused"]);

    const context = page.locator(".passage").first();
    expect(await context.isVisible()).toBe(false);
    for (const key of ["/", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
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
    await page.getByRole("button").press("Enter");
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
  touchpoints: { word: { input: v.string(), answer: v.string(), instructions: "Say.", show: (path) => [{ path }] } },
  walk: async (_, { files, askAll }) => (await askAll("word", await files("src"))).length,
});`;
    const config = `model.name = "scripted"\nspawner.name = "inProcessSpawner"\nsandbox.strategy = "none"\nrun.goal = "LEAD"
traversal.role = "asked"\nroles.asked = { profile = "Answering", budget = { turns = 1 } }
roles.root = { profile = "Answering", tools = ["check_traversal", "run_traversal", "collect_task"] }`;
    const p = await project(
      { "ancalagon.toml": config, "src/a": "alpha\n2\n3\n", "src/b": "beta\n" },
      {
        LEAD: [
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
      "3 of 4 lines shown to a model",
      "1 of 2 files shown to a model",
    ]);
    expect(await texts("#coverage td")).toContain('"src/b"');
    expect(await texts("#coverage pre")).toEqual([source]);
    expect((await p.on("export")).json.traversals).toMatchObject([
      { task: "walk", program: { source }, complete: false, coverage: { asked: 2, answered: 1 } },
    ]);
  });
});

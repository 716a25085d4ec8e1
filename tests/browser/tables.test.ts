import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../support/chromium.ts";
import { answered, cite, useReports } from "../results/support.ts";

const SOURCE = Array.from({ length: 1200 }, (_, index) => `if (total > ${index + 1}) charge_${index + 1}();`);

const rules = SOURCE.map((line, index) => ({
  name: `R${index + 1}`,
  rule: index === 6 ? "Le café is **taxed** a/b" : `Charges a fee when the total is over ${index + 1}`,
  limit: index === 1 ? "n/a" : (((index * 37) % 1200) - 50) / 8,
  evidence: [cite("src/fees.c", line, index + 1)],
}));

const ANSWER = {
  overview: "# Fees\n\nThey are *small*.\n\n## Code\n\n```c\nreturn 1;\n```\n![x](http://127.0.0.1:9/x.png)",
  rules,
  calls: [
    { from: "main", to: '<b>"pay"</b>', kind: "call" },
    { from: "main", to: "log" },
    { from: "cron", to: null },
  ],
  programs: [{ name: "PAY", steps: [{ step: "read" }, { step: "a hidden step" }] }],
};

/** Whether a reader sees the middle of a rectangle: it is on the screen, and its own element is what is drawn there. */
const IS_SEEN = `(box, element) => {
  const top = document.elementFromPoint(box.left + Math.min(box.width, 20) / 2, box.top + Math.min(box.height, 20) / 2);
  return top !== null && (element.contains(top) || top.contains(element)) && !top.matches("main, body, html, .rows");
}`;

describe.skipIf(!CHROMIUM).for([1280, 390])("an answer's tables, %i pixels wide", (width) => {
  const open = useReports();

  test("sort, filter, link, search and print, by mouse and by keyboard", async () => {
    const p = await answered(ANSWER, { "src/fees.c": SOURCE.join("\n") });
    const { page, url, seen, texts } = await open(p, {
      viewport: { width, height: 800 },
      flags: ["--title", "Fees <v2>"],
    });
    const run = (code) => page.evaluate(code);
    const isSeen = (selector) =>
      run(`(element => (${IS_SEEN})(element.getBoundingClientRect(), element))(document.querySelector("${selector}"))`);
    const isMatchSeen = () =>
      run(
        `(range => (${IS_SEEN})(range.getClientRects()[0], range.startContainer.parentElement))([...CSS.highlights.get("current")][0])`,
      );
    const table = "[id='a-rules.part']";
    const names = () =>
      run(`[...document.querySelectorAll("${table} tbody tr:not([hidden])")].map((row) => row.cells[1].textContent)`);

    expect([await page.title(), await texts("h1, .goal")]).toEqual(["Fees <v2>", ["Fees <v2>", "List the rules."]]);
    expect(await texts(".contents a")).toEqual(["Fees", "Code", "rules", "calls", "programs"]);
    expect(await texts(".answer dd :is(em, .keyword)")).toEqual(["small", "return"]);
    expect(await texts(".count")).toEqual(["1,200 records", "3 records", "1 record", "2 records"]);

    const limit = page.locator(`${table} th`, { hasText: "limit" });
    await limit.locator("button").press("Enter");
    const byLimit = rules
      .filter((rule) => rule.limit !== "n/a")
      .toSorted((a, b) => a.limit - b.limit)
      .map(({ name }) => name);
    expect([await limit.getAttribute("aria-sort"), await names()]).toEqual(["ascending", [...byLimit, "R2"]]);
    await page.keyboard.press("Space");
    expect(await names()).toEqual([...byLimit.toReversed(), "R2"]);
    await limit.locator("button").click();
    expect(await names()).toEqual(rules.map(({ name }) => name));

    const filter = page.locator(`${table} input`);
    await filter.pressSequentially("a/b CAFE");
    expect([await names(), (await texts(".count"))[0]]).toEqual([["R7"], "1 of 1,200 records"]);
    await filter.fill("charge_50(");
    expect(await names()).toEqual(["R50"]);

    // The citation opens in its row, and the address then opens it again.
    await filter.fill("charge_1100(");
    await page.locator("#a-rules-1100 summary").press("Enter");
    expect(page.url()).toBe(`${url}#a-rules-1100-evidence-1`);
    await expect.poll(() => texts("#a-rules-1100 mark")).toEqual([SOURCE[1099]]);
    await page.goto("about:blank");
    await page.goto(`${url}#a-rules-1100-evidence-1`);
    await expect.poll(() => isSeen("#a-rules-1100 mark").catch(() => false)).toBe(true);

    // A link gets past a filter and a fold.
    await filter.fill("café");
    await run("location.hash = 'a-rules-900'");
    await expect.poll(() => isSeen("#a-rules-900 th")).toBe(true);
    expect(await filter.inputValue()).toBe("");
    await run("location.hash = 'a-programs-1-steps-2'");
    await expect.poll(() => isSeen("#a-programs-1-steps-2 td")).toBe(true);
    await page.locator("#task-root .link").click();
    await expect.poll(() => page.locator("#task-root").getAttribute("open")).toBe("");

    const before = await run("scrollY");
    await page.keyboard.press("/");
    expect([await run("scrollY"), await run("document.activeElement.id")]).toEqual([before, "search"]);
    // This is in a quote whose end is behind an ellipsis, and then in code whose colours split it.
    await page.keyboard.insertText("> 30) CHARGE_30(");
    await expect.poll(isMatchSeen).toBe(true);
    expect(await isSeen("#search")).toBe(true);
    await page.locator("#search").fill("(total > 700) charge");
    expect(await texts("#matches")).toEqual(["1 of 11"]);
    await page.keyboard.press("Enter");
    await expect.poll(isMatchSeen).toBe(true);
    await page.keyboard.press("Escape");

    expect(await texts(".node text, .edge text")).toEqual(["call", "main", '<b>"pay"</b>', "log"]);
    expect(await texts("[id='a-calls.part'] .tally")).toEqual(["The diagram leaves out 1 record with a missing end."]);
    await page.locator(".node", { hasText: "log" }).click();
    expect(await texts(".node.near text")).toEqual(["main", "log"]);
    const pictureWidth = () => run("document.querySelector('svg').getBoundingClientRect().width");
    const unzoomed = await pictureWidth();
    await page.getByLabel("Zoom in").press("Enter");
    expect(await pictureWidth()).toBeGreaterThan(unzoomed);

    const overflowing = `[document.documentElement, ...document.querySelectorAll("#cost .rows, .call > summary")].filter((box) => box.scrollWidth > box.clientWidth).length`;
    expect([await run(overflowing), await page.locator("img").count(), seen]).toEqual([0, 0, []]);

    await page.emulateMedia({ media: "print", colorScheme: "dark" });
    const printed = `[getComputedStyle(document.querySelector(".rows")).maxHeight, getComputedStyle(document.body).colorScheme]`;
    expect([await page.locator("header").isVisible(), await run(printed)]).toEqual([false, ["none", "light"]]);
  });
});

import { pathToFileURL } from "node:url";
import { call } from "@ancalagon/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { CHROMIUM, launchChromium } from "../support/chromium.ts";
import { project } from "../support/cli.ts";
import { answerAsk } from "../map/describer.ts";
import { BANK } from "../map/system.ts";

const MARKUP = "</script><img src=x onerror=alert(1)>";

const ESTATE = {
  "POST.cbl": `       IDENTIFICATION DIVISION.
       PROGRAM-ID. POST.
       PROCEDURE DIVISION.
       MAIN-PARA.
           EXEC CICS READ FILE('ACCTS') INTO(X) END-EXEC
           EXEC SQL DELETE FROM LEDGER END-EXEC.
`,
  "LOAD.jcl":
    "//LOAD JOB\n//COPY EXEC PGM=IEBGENER\n//SYSUT1 DD DSN=BANK.RAW,DISP=SHR\n//SYSUT2 DD DSN=BANK.ACCOUNTS,DISP=(NEW,CATLG)\n",
  "BANK.csd": " DEFINE TRANSACTION(PO01) GROUP(B) PROGRAM(POST)\n DEFINE FILE(ACCTS) GROUP(B) DSNAME(BANK.ACCOUNTS)\n",
};

describe.skipIf(!CHROMIUM)("the site, from disk and offline", () => {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  async function open(p, width) {
    const page = await browser.newPage({ offline: true, viewport: { width, height: 700 } });
    onTestFinished(() => page.close());
    const faults = [];
    page.on("request", (request) => request.url().startsWith("file:") || faults.push(request.url()));
    for (const event of ["console", "pageerror", "dialog"]) page.on(event, () => faults.push(event));
    await page.goto(pathToFileURL(p.path("ancalagon-map/index.html")).href);
    async function follow(link, title) {
      await link.filter({ visible: true }).first().click();
      await page.getByRole("heading", { level: 1, name: title, exact: true }).waitFor();
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
    }
    const linkIn = (heading, name) =>
      page.locator(".links", { hasText: heading }).getByRole("link", { name, exact: true });
    return { page, faults, follow, linkIn };
  }

  test("leads from the overview to a function, its caller and a rule's line, on a desktop and a phone", async () => {
    const files = {
      ...BANK,
      "bank/a&b #é.py": `def odd(x):\n    x.check()\n    return "${MARKUP}"\nclass K:\n    def check(self): pass\n`,
    };
    const p = await project(files, (request) =>
      call("submit_answer", JSON.parse(JSON.stringify(answerAsk(request)).replaceAll("Does the work", MARKUP))),
    );
    expect((await p.cli("map", "bank", "--model", "scripted")).code).toBe(0);

    for (const width of [1280, 390]) {
      const { page, faults, follow, linkIn } = await open(p, width);
      await follow(page.locator("#entries").getByRole("link", { name: "pay", exact: true }), "pay");
      expect(await page.locator(".neighbours .edge.model").count()).toBe(1);
      await follow(linkIn("Called by", "main"), "main");
      await follow(page.locator(".code").getByRole("link", { name: "pay" }), "pay");
      await follow(page.locator(".neighbours a", { hasText: "check" }), "check");
      expect(await page.locator("#page .account").textContent()).toContain(MARKUP);
      await follow(page.locator(".rules a"), "pay.c");
      const cited = page.locator(".cited");
      expect(await cited.textContent()).toBe("  if (amount > DAILY_LIMIT) return 0;");
      await expect.poll(async () => Math.abs((await cited.boundingBox()).y - 380)).toBeLessThan(300);
      await page.goBack();
      await page.getByRole("heading", { name: "check", exact: true }).waitFor();

      await page.keyboard.press("/");
      await page.keyboard.type("ODD");
      await follow(page.locator(".results a"), "odd");
      await page.reload();
      const readLine = (selector) =>
        page
          .locator(selector)
          .first()
          .evaluate((link) => getComputedStyle(link).textDecorationStyle);
      expect([await readLine(".code a.possible"), await readLine(".code a.defined")]).toEqual(["dashed", "solid"]);
      expect(await page.locator(".code").textContent()).toContain(MARKUP);
      expect(faults).toEqual([]);
    }
  });

  test("has pages for jobs, transactions, tables and data sets, with who reads and writes each", async () => {
    const p = await project(ESTATE);
    await p.cli("map");
    const { page, faults, follow, linkIn } = await open(p, 1280);
    const fromOverview = async (section, name) => {
      await follow(page.getByRole("link", { name: "Overview", exact: true }), `Map of ${p.dir.split("/").at(-1)}`);
      await follow(page.locator(section).getByRole("link", { name, exact: true }), name);
    };
    await fromOverview("#entries", "PO01");
    await follow(linkIn("Runs", "POST"), "POST");
    await follow(linkIn("Writes", "LEDGER"), "LEDGER");
    await follow(linkIn("Written by", "POST.MAIN-PARA"), "POST.MAIN-PARA");
    await fromOverview("#entries", "LOAD");
    await follow(linkIn("Writes", "BANK.ACCOUNTS"), "BANK.ACCOUNTS");
    expect(await page.locator(".links", { hasText: "Read by" }).textContent()).toMatch(
      /POST.MAIN-PARA.*through ACCTS/s,
    );
    expect(faults).toEqual([]);
    expect(p.read("ancalagon-map/overview.md")).toContain("| BANK.ACCOUNTS | POST | LOAD |");
    expect(p.read("ancalagon-map/references.csv")).toContain(
      '"run","BANK.csd#PO01","POST","BANK.csd",1,"resolved","POST.cbl#POST","code"',
    );
  });
});

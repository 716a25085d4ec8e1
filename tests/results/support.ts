import { pathToFileURL } from "node:url";
import { call } from "@ancalagon/testing";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../support/chromium.ts";
import { project } from "../support/cli.ts";

export const cite = (path, quote, start_line = 2, end_line = start_line) => ({ path, start_line, end_line, quote });

export const ANYTHING = `import * as v from "valibot";\nexport const Anything = v.looseObject({});`;

const CONFIG = `model.name = "scripted"\nspawner.name = "inProcessSpawner"\nrun.goal = "List the rules."
roles.root = { profile = "Answering", answer = { module = "./anything.ts", name = "Anything" } }`;

/** A project whose model gives `answer` to every run. */
export const projectAnswering = (answer, files = {}) =>
  project({ "ancalagon.toml": CONFIG, "anything.ts": ANYTHING, ...files }, () => call("submit_answer", answer));

/** As `projectAnswering`, with a finished run in ./run. */
export async function answered(answer, files) {
  const p = await projectAnswering(answer, files);
  expect((await p.run()).code).toBe(0);
  return p;
}

/** Keeps one browser for a suite. Returns a function that opens a project's report. `seen` has its requests and errors. */
export function useReports() {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());
  return async (p, { flags = [], ...options } = {}) => {
    expect((await p.on("report", "--output", "a report.html", ...flags)).stdout).toBe("a report.html\n");
    const page = await browser.newPage({ offline: true, ...options });
    onTestFinished(() => page.close());
    const seen = [];
    page.on("request", (request) => request.isNavigationRequest() || seen.push(request.url()));
    page.on("console", (message) => seen.push(message.text()));
    page.on("pageerror", (error) => seen.push(error.message));
    const url = pathToFileURL(p.path("a report.html")).href;
    await page.goto(url);
    const texts = async (selector) => (await page.locator(selector).allTextContents()).map((text) => text.trim());
    return { page, url, seen, texts };
  };
}

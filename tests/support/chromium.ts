import { chromium } from "playwright-core";
import { findProgram } from "./programs.ts";

/** The browser that $CHROMIUM names, or else the one on PATH. Undefined where there is none. */
export const CHROMIUM = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");

/** Starts it headless. Playwright itself turns off its background networking and updates. */
export const launchChromium = () =>
  chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

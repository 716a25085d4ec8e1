#!/usr/bin/env node
// This folder is what an old Node sees, so it keeps to what Node 16 can run.
import module from "node:module";

const [major, minor] = process.versions.node.split(".").map(Number);

if (process.platform === "win32") {
  console.error(
    "Ancalagon does not run on Windows itself. Type `wsl --install`, then install Node and Ancalagon inside WSL 2.",
  );
  process.exit(2);
}

if ((major === 22 && minor >= 18) || major >= 24) {
  if (process.env.ANCALAGON_RELAUNCHED) (await import("./relaunch.js")).followLauncher();
  module.enableCompileCache();
  await import("../dist/cli.js");
} else {
  (await import("./relaunch.js")).relaunch();
}

#!/usr/bin/env node
import module from "node:module";

module.enableCompileCache();
await import("../dist/cli.js");

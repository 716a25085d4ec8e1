import { formatCount, Refusal, TASK_PREFIX } from "@ancalagon/contracts";
import * as v from "valibot";
import { Path } from "../core/argument-schemas.ts";
import { defineWritingTool } from "../core/define-tool.ts";
import { findMarkedCodec, UTF8 } from "./codec.ts";
import { readWholeFile } from "./file-content.ts";

const PathAndContent = v.object({ path: Path, content: v.string() });

export const writeFile = defineWritingTool({
  name: "write_file",
  changes: "whole file",
  description: "Create a text file, or replace all of one. Missing folders are created.",
  effect: "repeatable",
  input: PathAndContent,
  change({ path, content }, workspace) {
    const { real, shown } = workspace.writable(path);
    workspace.fs.write(real, content);
    return `Wrote ${formatCount(Buffer.byteLength(content), "byte")} to ${shown}`;
  },
});

export const copyFile = defineWritingTool({
  name: "copy_file",
  changes: "whole file",
  description: `Save a copy of any file that you can read, without typing it out: a result in ${TASK_PREFIX}collected/, say. It replaces a file that is there.`,
  effect: "repeatable",
  input: v.object({ from: Path, path: v.pipe(Path, v.description("Where the copy goes")) }),
  change({ from, path }, workspace) {
    const { real, shown } = workspace.writable(path);
    const bytes = readWholeFile(workspace, workspace.existing(from, "file"));
    const text = bytes.toString();
    if (workspace.mask(text) !== text)
      throw new Refusal(`${from} holds a key that is withheld, so it cannot be copied.`);
    workspace.fs.write(real, bytes);
    return `Copied ${formatCount(bytes.length, "byte")} to ${shown}`;
  },
});

export const appendFile = defineWritingTool({
  name: "append_file",
  changes: "file or new file",
  description: "Add text to the end of a file, creating it if need be. No newline is added for you.",
  effect: "unsafe",
  input: PathAndContent,
  change({ path, content }, workspace) {
    const { real, shown, stat } = workspace.writable(path);
    const start = stat.size === 0 ? Buffer.alloc(0) : workspace.fs.readBytes(real, { offset: 0, length: 4 });
    const codec = findMarkedCodec(start) ?? UTF8;
    if (codec.decode(start).includes("\0") || stat.size % codec.encode(" ").length !== 0) {
      throw new Refusal(`${shown} is binary or not ${codec.name} text, so text added to it could not be read.`);
    }
    const bytes = codec.encode(content);
    workspace.fs.append(real, bytes);
    return `Added ${formatCount(bytes.length, "byte")} to ${shown}`;
  },
});

export const deleteFile = defineWritingTool({
  name: "delete_file",
  changes: "existing file",
  description: "Delete one file. Given a link, it deletes the link.",
  effect: "repeatable",
  input: v.object({ path: Path }),
  change({ path }, workspace) {
    const { real, shown } = workspace.writable(path, "keep link");
    if (!workspace.fs.list(real.parent).some(({ name }) => name === real.name))
      throw new Refusal(`${path} does not exist.`);
    workspace.fs.remove(real);
    return `Deleted ${shown}`;
  },
});

import type { Tool } from "./core/tool.ts";
import { cite } from "./evidence/cite.ts";
import { editFile } from "./files/edit-file.ts";
import { extractStrings } from "./files/extract-strings.ts";
import { listDir } from "./files/list-dir.ts";
import { readBytes } from "./files/read-bytes.ts";
import { readFile } from "./files/read-file.ts";
import { ripgrep } from "./files/search/ripgrep.ts";
import { appendFile, copyFile, deleteFile, writeFile } from "./files/write-tools.ts";
import { shell } from "./shell/shell.ts";
import { answerTask, cancelTask, checkTask, collectTask, retryTask } from "./tasks/child-tools.ts";
import { idle, needInput, watchFile } from "./tasks/waiting-tools.ts";

/** A role gets these tools by naming them. The submit tools and `delegate_<role>` are made for each role instead. */
export const BUILT_IN_TOOLS: readonly Tool[] = [
  readFile,
  readBytes,
  extractStrings,
  listDir,
  ripgrep,
  cite,
  writeFile,
  copyFile,
  appendFile,
  editFile,
  deleteFile,
  shell,
  checkTask,
  collectTask,
  answerTask,
  retryTask,
  cancelTask,
  needInput,
  watchFile,
  idle,
];

import { Option, type Command } from "commander";
import { commandOnRun, lazily, someText } from "../define-command.ts";

const action = lazily(() => import("../look.ts"));

export function addLooking(program: Command): void {
  commandOnRun(program, "status", "show the tree of tasks, and what would move those that wait", "status --json")
    .option("--json", "print it as JSON")
    .action(action(({ status }) => status));

  commandOnRun(program, "watch", "show every agent's messages as they are written", "watch --task root --full")
    .option("--task <task>", "only this task's", someText)
    .option("--full", "show long messages whole")
    .option("--json", "print each message as a line of JSON")
    .action(action(({ watch }) => watch));

  commandOnRun(program, "cost", "show tokens and money by run, model, role and task", "cost --all --by model")
    .addOption(new Option("--all", "over every run of the config").conflicts("runDir"))
    .addOption(new Option("--by <what>", "only this table, in full").choices(["run", "model", "role", "task"]))
    .option("--json", "print it all as JSON")
    .action(action(({ cost }) => cost));

  commandOnRun(program, "report", "write the run as one HTML file", "report --output review.html")
    .option("--output <file>", "where to write it (default: beside the run's folder)", someText)
    .option("--no-transcripts", "leave the transcripts out, and the source that they hold")
    .option("--json", "print where it is as JSON")
    .action(action(({ report }) => report));

  commandOnRun(program, "trace", "print the whole run as JSON, or as a diagram", "trace --mermaid > run.mmd")
    .option("--json", "as JSON, which is the default")
    .addOption(new Option("--mermaid", "as a Mermaid sequence diagram").conflicts("json"))
    .action(action(({ trace }) => trace));

  commandOnRun(
    program,
    "export",
    "print the answer with its schema, citations and hashes",
    "export --output answer.json",
  )
    .option("--output <file>", "write it there instead", someText)
    .option("--transcripts", "add the transcripts, which hold the source that was read")
    .option("--json", "as JSON, which it always is")
    .action(action(({ exportRun }) => exportRun));

  commandOnRun(program, "diff", "show what changed between two runs' answers", "diff my-run my-fork")
    .argument("<earlier>", "a run's folder", someText)
    .argument("[later]", "another (default: --run-dir, or the latest run)", someText)
    .option("--json", "print the changes as JSON")
    .action(action(({ diff }) => diff));
}

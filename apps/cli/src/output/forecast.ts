import { counted, gist, inline } from "@ancalagon/contracts";
import type { Forecast } from "@ancalagon/traversal";
import { print, printJson } from "./terminal.ts";

function describe({ task, input, why }: Forecast["asks"][number]): string {
  return `${task} ${gist(JSON.stringify(input) ?? "")}\n  ${inline(why)}`;
}

/** Prints what `run --dry-run` found. */
export function printForecast(forecast: Forecast, asJson = false): void {
  if (asJson) return printJson(forecast);
  const { asks, unanswered, reused, estimated } = forecast;
  const total = [
    `${counted(asks.length, "ask")} would be made, and ${counted(reused, "answer")} reused.`,
    ...(unanswered.length > 0 ? [`${counted(unanswered.length, "ask")} could not be made.`] : []),
    ...(estimated > 0
      ? [`${estimated} of the asks come after answers that are not known yet, so they may differ.`]
      : []),
  ];
  print([...asks.map(describe), ...unanswered.map(describe), total.join(" ")].join("\n"));
}

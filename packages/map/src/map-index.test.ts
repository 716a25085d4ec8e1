import { PurePath } from "@ancalagon/fs";
import { graphTexts } from "@ancalagon/graph";
import { MAINFRAME } from "@ancalagon/mainframe";
import { expect, test } from "vitest";
import { indexMap } from "./map-index.ts";

test("a job keeps the steps that come after a data set's first mention", async () => {
  const job = "//NIGHT JOB 1\n//ONE EXEC PGM=A\n//IN DD DSN=BANK.DATA,DISP=SHR\n//TWO EXEC PGM=B\n";
  const graph = await graphTexts({ "night.jcl": job }, { languages: MAINFRAME });
  const { members, symbols } = indexMap({ graph, folder: PurePath.of(".") });
  expect(members.get(symbols.get("night.jcl#NIGHT")).map(({ name }) => name)).toEqual(["ONE", "TWO"]);
});

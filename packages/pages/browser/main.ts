import { enableDeferred } from "./deferred.ts";
import { enableDiagrams, showFirstNodes } from "./diagrams.ts";
import { findElement } from "./find-element.ts";
import { enableLinks } from "./links.ts";
import { enablePrinting } from "./print.ts";
import { enableSearch } from "./search.ts";
import { enableTables } from "./tables.ts";
import { restoreTheme, switchTheme } from "./theme.ts";

// This much runs before the page is first drawn, so that nothing flashes or moves afterwards.
document.documentElement.classList.add("scripted");
restoreTheme();

addEventListener("DOMContentLoaded", () => {
  findElement("#theme", HTMLButtonElement).addEventListener("click", switchTheme);
  enableSearch(
    findElement("#search", HTMLInputElement),
    findElement("#matches", HTMLOutputElement),
    findElement("main", HTMLElement),
  );
  enableDeferred();
  enableTables();
  enableDiagrams();
  showFirstNodes();
  enablePrinting();
  enableLinks();
});

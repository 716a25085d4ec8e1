import { enableSearch } from "./search.ts";

function findElement<E extends Element>(selector: string, kind: new () => E): E {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new TypeError(`The report has no ${selector}.`);
}

const root = document.documentElement;
root.classList.add("scripted");

enableSearch(
  findElement("#search", HTMLInputElement),
  findElement("output", HTMLOutputElement),
  findElement("main", HTMLElement),
);

findElement("#theme", HTMLButtonElement).addEventListener("click", () => {
  const now = root.style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.style.colorScheme = now === "dark" ? "light" : "dark";
});

/** Opens the task that the address names, as in report.html#task-root. */
function openLinked(): void {
  const linked = document.getElementById(location.hash.slice(1));
  if (linked instanceof HTMLDetailsElement) linked.open = true;
}
addEventListener("hashchange", openLinked);
openLinked();

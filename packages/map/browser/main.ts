import {
  bringIntoView,
  enableDiagrams,
  enableSearchKey,
  enableTables,
  findElement,
  html,
  notice,
  restoreTheme,
  reveal,
  showFirstNodes,
  switchTheme,
} from "./kit.ts";
import { renderAddress, type View } from "./route.ts";

const readAddress = () => new URLSearchParams(location.hash.slice(1));

const reportFault = (error: unknown): View => ({
  title: "Fault",
  content: notice("bad", error instanceof Error ? error.message : String(error)),
});

/** Returns a function that shows what the address names, and scrolls to where the reader left it or to what it cites. */
function makeViewer(): () => Promise<void> {
  const [main, overview, page] = [
    findElement("main", HTMLElement),
    findElement("#overview", HTMLElement),
    findElement("#page", HTMLElement),
  ];
  const siteTitle = document.title;
  return async () => {
    const { hash } = location;
    const { paddingLeft, paddingRight } = getComputedStyle(main);
    const width = main.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
    const view = await renderAddress(readAddress(), width).catch(reportFault);
    // The reader may have gone on while this was loading.
    if (hash !== location.hash) return;
    [overview.hidden, page.hidden] = [view !== undefined, view === undefined];
    page.innerHTML = html`${view?.content}`.markup;
    document.title = view ? `${view.title} · ${siteTitle}` : siteTitle;
    const cited = page.querySelector(".cited");
    const section = view ? undefined : document.getElementById(hash.slice(1));
    if (section) reveal(section);
    const left: unknown = history.state;
    if (typeof left === "number") scrollTo(0, left);
    else if (cited) bringIntoView(cited);
    else if (section) section.scrollIntoView();
    else scrollTo(0, 0);
    showFirstNodes();
  };
}

/** Shows the results as the reader types. One search is one step of the history, and Enter opens its first result. */
function enableSearch(input: HTMLInputElement, show: () => Promise<void>): void {
  let shown = Promise.resolve();
  input.value = readAddress().get("search") ?? "";
  input.addEventListener("input", () => {
    const address = input.value.trim() === "" ? "#top" : `#${new URLSearchParams({ search: input.value }).toString()}`;
    history[readAddress().has("search") ? "replaceState" : "pushState"](null, "", address);
    shown = show();
  });
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") void shown.then(() => document.querySelector<HTMLElement>(".results a")?.click());
    if (key === "Enter" || key === "Escape") input.blur();
  });
  addEventListener("hashchange", () => (input.value = readAddress().get("search") ?? ""));
  enableSearchKey(input);
}

// This much runs before the page is first drawn, so that nothing flashes or moves afterwards.
document.documentElement.classList.add("scripted");
restoreTheme();
history.scrollRestoration = "manual";

addEventListener("DOMContentLoaded", () => {
  const show = makeViewer();
  findElement("#theme", HTMLButtonElement).addEventListener("click", switchTheme);
  enableSearch(findElement("#search", HTMLInputElement), show);
  enableTables();
  enableDiagrams();
  addEventListener("click", ({ target }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (!link) return;
    const isHere = link.getAttribute("href") === location.hash;
    // The place is kept for the way back. A link to where the reader already is changes no address, so it is followed here.
    history.replaceState(isHere ? null : scrollY, "");
    if (isHere) void show();
  });
  addEventListener("hashchange", () => void show());
  findElement("#overview", HTMLElement).hidden = location.hash.includes("=");
  void show();
});

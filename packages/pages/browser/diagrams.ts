const STEP = 1.4;

/** Zooms about the middle of the box. "fit" shows the whole picture. */
function zoom(box: Element, picture: SVGSVGElement, how: string): void {
  const [before, natural] = [picture.getBoundingClientRect().width, picture.viewBox.baseVal];
  const tallest = Number.parseFloat(getComputedStyle(box).maxHeight) - 2;
  const fitted = Math.min(natural.width, box.clientWidth, (natural.width * tallest) / natural.height);
  const wanted = { in: before * STEP, out: before / STEP }[how] ?? fitted;
  const width = Math.min(Math.max(wanted, fitted), natural.width * 3);
  const [x, y] = [box.scrollLeft + box.clientWidth / 2, box.scrollTop + box.clientHeight / 2];
  picture.style.width = `${width}px`;
  box.scrollTo((x * width) / before - box.clientWidth / 2, (y * width) / before - box.clientHeight / 2);
}

/** Fades all but a node, its arrows and their other ends. With no node, or the same one again, shows everything. */
function select(picture: SVGSVGElement, node: SVGElement | null): void {
  const chosen = node?.matches(".chosen") ? undefined : node?.dataset.node;
  const near = new Set([chosen]);
  for (const edge of picture.querySelectorAll<SVGElement>(".edge")) {
    const ends = [edge.dataset.from, edge.dataset.to];
    if (edge.classList.toggle("near", ends.includes(chosen))) for (const end of ends) near.add(end);
  }
  for (const { classList, dataset } of picture.querySelectorAll<SVGElement>(".node")) {
    classList.toggle("near", near.has(dataset.node));
    classList.toggle("chosen", dataset.node === chosen);
  }
  picture.classList.toggle("narrowed", chosen !== undefined);
}

/** A picture that is larger than its box starts at its first node, or the reader might see only an empty corner. */
function showFirstNode(box: Element): void {
  const [outer, node] = [box.getBoundingClientRect(), box.querySelector(".node")?.getBoundingClientRect()];
  if (node) box.scrollBy(node.x - outer.x - (outer.width - node.width) / 2, node.y - outer.y - outer.height / 2);
}

/** Scrolls each picture that the page now has to its first node, when it comes into view. */
export function showFirstNodes(): void {
  const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      observer.unobserve(target);
      if (target.scrollTop + target.scrollLeft === 0) showFirstNode(target);
    }
  });
  for (const box of document.querySelectorAll(".picture")) observer.observe(box);
}

export function enableDiagrams(): void {
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const box = target.closest(".diagram")?.querySelector(".picture");
    const picture = box?.querySelector("svg");
    if (!box || !picture || target.closest("a")) return;
    const how = target.getAttribute("data-zoom");
    if (how !== null) zoom(box, picture, how);
    else if (box.contains(target)) select(picture, target.closest<SVGElement>(".node"));
  });
}

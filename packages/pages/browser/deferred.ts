/** Turns what the page held back into elements. It is the page's own markup, in which all other text is escaped. */
function unpack(held: Iterable<Element>): void {
  for (const element of held) element.outerHTML = element.textContent;
}

export const unpackAll = (): void => unpack(document.querySelectorAll("noscript"));

export function enableDeferred(): void {
  // This event does not bubble, so it is caught on its way down.
  addEventListener(
    "toggle",
    ({ target }) => target instanceof Element && unpack(target.querySelectorAll(":scope > noscript")),
    true,
  );
}

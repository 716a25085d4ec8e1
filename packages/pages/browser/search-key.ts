/** Makes "/" go to the search box. */
export function enableSearchKey(input: HTMLInputElement): void {
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    input.focus({ preventScroll: true });
    input.select();
  });
}

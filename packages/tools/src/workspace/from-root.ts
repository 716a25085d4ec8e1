/**
 * Returns text that starts with a path as it reads from that path's root, so that it is the same in every checkout. Any root
 * but the first leaves its number. Other text is returned as it is.
 */
export function spellFromRoot(roots: readonly string[], text: string): string {
  const index = roots.findIndex((root) => text === root || text.startsWith(`${root}/`));
  const root = roots[index];
  if (root === undefined || root === ".") return text;
  return `${index === 0 ? "" : `root ${index}/`}${text.slice(root.length + 1) || "."}`;
}

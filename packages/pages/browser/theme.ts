const KEY = "ancalagon-theme";

const { dataset } = document.documentElement;

function useStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // A browser may deny a file its storage. The theme then lasts until the page is closed.
  }
}

export function restoreTheme(): void {
  useStorage((storage) => (dataset.theme = storage.getItem(KEY) ?? ""));
}

export function switchTheme(): void {
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = isDark ? "light" : "dark";
  dataset.theme = theme;
  useStorage((storage) => storage.setItem(KEY, theme));
}

/** The script and the style of every page, which build-browser.mjs makes from the folder `browser`. */
export const script: string;
export const style: string;

/** The script of the site, and the style that it adds to every page's. build-site.mjs makes them from the folder `browser`. */
export const script: string;
export const style: string;

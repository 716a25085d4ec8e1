/** The report's script and style, which build-page.mjs makes from the folder `page`. */
export const script: string;
export const style: string;

/** The order in which people look for names: `web2` before `web10`. */
export const compareNames = new Intl.Collator('en', { numeric: true }).compare;

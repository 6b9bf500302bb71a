/** What the console's page tells its modes. The card of keys reads them too, and has none of it. */
export const pageData = document.querySelector(".console")?.dataset ?? {};

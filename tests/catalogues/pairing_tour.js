// Run in the page that pairs a screen. `sentences` are the server's for it.
async ({ sentences }) => {
  for (const text of sentences) {
    document.querySelector("[role=alert]").textContent = text;
    await tour.check("pairing");
  }
};

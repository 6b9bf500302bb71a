// Scripts hold no sentences. A page lists its own, translated, in <template data-words>.

const sentences = new Map(
  [...document.querySelectorAll("template[data-words]")]
    .flatMap((template) => [...template.content.querySelectorAll("[data-word]")])
    .map((entry) => [entry.dataset.word, entry.textContent.trim()]),
);

/** word("box", {box: 3}) is "Box 3". */
export function word(name, values = {}) {
  const sentence = sentences.get(name);
  if (sentence === undefined) throw new Error(`The page has no word named ${name}.`);
  return sentence.replace(/\{(\w+)\}/g, (_match, key) => values[key]);
}

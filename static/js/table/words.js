// Scripts hold no sentences. A page lists its own, translated, in <template data-words>.

/** The page's language, or "" if that is the casino's own. */
export function guestLanguage() {
  const { lang, dataset } = document.documentElement;
  return lang === dataset.ownLanguage ? "" : lang;
}

/**
 * Gives a function like `word` for the words that are listed within `root`.
 * @param {ParentNode} root
 */
export function wordsIn(root) {
  const sentences = new Map(
    [...root.querySelectorAll("template[data-words]")]
      .flatMap((template) => [...template.content.querySelectorAll("[data-word]")])
      .map((entry) => [entry.dataset.word, entry.textContent.trim()]),
  );
  return (name, values = {}) => {
    const sentence = sentences.get(name);
    if (sentence === undefined) throw new Error(`The page has no word named ${name}.`);
    return sentence.replace(/\{(\w+)\}/g, (match, key) => (key in values ? values[key] : match));
  };
}

/** A Chinese, Japanese or Korean character is as wide as two letters. */
export const lettersIn = (text) => text.replace(/[\u2e80-\ud7ff\uff00-\uff60]/g, "..").length;

/** word("box", {box: 3}) is "Box 3". */
export const word = wordsIn(document);

/** "1, 2, 3", with the comma of the language that `words` is in. */
export const listed = (items, words = word) =>
  items.reduce((first, second) => words("comma", { first, second }));

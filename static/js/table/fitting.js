/** For a style sheet that shrinks a name until no word of it need break. */
export function fitLongestWord(target, text) {
  const lengths = text.split(/\s/).map((each) => each.length);
  target.style.setProperty("--letters", Math.max(1, ...lengths));
}

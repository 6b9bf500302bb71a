// Run in a page. Lists every piece that overlaps another, leaves its place, or breaks in mid-word.
(async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  for (const animation of document.getAnimations()) animation.finish();

  const SLACK = 1.5;
  const PIECES = ".fan, .pile, .marker, .ring, .circle, .icon, .chip-key, input, #timer";
  const PLACES = "button:not(.main-spot, .side-spot), .frame, .felt, .cloth, .controls, .panel, #last-result, .sign-cloth";
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest("#remark, [data-gives-way]");
  const nameOf = (element) =>
    `${element.id || element.getAttribute("class") || element.tagName} ${element.textContent}`
      .trim()
      .slice(0, 50);

  const pieces = [...document.querySelectorAll(`${PIECES}, button:not(.main-spot, .side-spot)`)]
    .filter(isShown)
    .map((element) => ({ element, rect: element.getBoundingClientRect() }));
  const brokenWords = [];
  const screen = document.querySelector(".screen") ?? document.body;
  const texts = document.createTreeWalker(screen, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || element.closest(PIECES) || !isShown(element)) continue;
    const range = new Range();
    // Chinese has no spaces, and may break after any character.
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/[^\P{L}\p{sc=Han}]+/gu)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (range.getClientRects().length > 1) brokenWords.push(word);
    }
    range.selectNode(texts.currentNode);
    for (const { x, y, width, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      pieces.push({ element, rect: new DOMRect(x, y + height * 0.2, width, height * 0.6) });
    }
  }

  const display = new DOMRect(0, 0, innerWidth, innerHeight);
  const isOnAnotherPage = ({ element, rect }) =>
    element.closest("#pages") && (rect.right < 24 || rect.left > innerWidth - 24);
  const isWithin = (a, b) =>
    Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) <= SLACK;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

  const faults = new Set();
  const shown = pieces.filter((piece) => !isOnAnotherPage(piece));
  for (const [index, { element, rect }] of shown.entries()) {
    const place = element.id !== "timer" && element.closest(PLACES)?.getBoundingClientRect();
    if (!isWithin(rect, display) || (place && !isWithin(rect, place))) {
      faults.add(`cut off: ${nameOf(element)}`);
    }
    for (const other of shown.slice(index + 1)) {
      const isNested = element.contains(other.element) || other.element.contains(element);
      if (!isNested && overlap(rect, other.rect)) {
        faults.add(`${nameOf(element)} overlaps ${nameOf(other.element)}`);
      }
    }
  }
  for (const word of brokenWords) faults.add(`broken: ${word}`);
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.add("the page scrolls");
  return [...faults];
})();

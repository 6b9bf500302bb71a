// Scales content to its frame, so that nothing overlaps, is cut off or scrolls.

// A later arrangement must be this much larger to be worth the change.
const WORTH_REARRANGING = 1.15;
const SMALLEST_COMFORTABLE = 0.62;
// Below this, cards are too small to be worth shrinking further for the figures' sake.
const SMALLEST_USEFUL = 0.5;
const TRIES = 6;

/**
 * Tries each arrangement, as `data-arrangement` on the frame's only child, keeps the one that
 * comes out largest, and stretches it over the frame. Returns the scale, and whether it is cramped.
 *
 * A "terse" arrangement leaves detail out, so it is tried only when the others come out hard to
 * read. `leastText` is a size in pixels that text keeps while the rest shrinks, if there is any
 * way to fit it. The style sheet gets it as `--least`.
 */
export function fit(frame, { largest = 2, arrangements = [""], leastText = 0 } = {}) {
  const content = frame.firstElementChild;
  const { clientWidth: width, clientHeight: height } = frame;
  if (!content || !width || !height || !largest) return { scale: 0, isCramped: false };
  Object.assign(content.style, { width: "max-content", height: "auto" });

  /** The largest scale that fits, with text no smaller than `least` before scaling. */
  const roomWith = (least) => {
    content.style.setProperty("--least", `${least}px`);
    // Offsets are rounded, so allow a pixel more.
    return Math.min(
      largest,
      width / (content.offsetWidth + 1),
      height / (content.offsetHeight + 1),
    );
  };
  const legibleScale = () => {
    let scale = roomWith(0);
    for (let tries = 0; tries < TRIES && scale >= Math.min(largest, SMALLEST_USEFUL); tries++) {
      const room = roomWith(leastText / scale);
      if (room >= scale) return scale;
      scale = room * 0.98;
    }
    return 0;
  };
  const bestBy = (scaleNow) => {
    let best = { scale: 0, arrangement: "" };
    for (const arrangement of arrangements) {
      if (best.scale * WORTH_REARRANGING >= largest) break;
      if (arrangement.includes("terse") && best.scale >= SMALLEST_COMFORTABLE) break;
      content.dataset.arrangement = arrangement;
      const scale = scaleNow();
      if (scale > best.scale * WORTH_REARRANGING) best = { scale, arrangement };
    }
    return best;
  };

  const legible = leastText ? bestBy(legibleScale) : null;
  const isLegible = legible?.scale > 0;
  const { scale, arrangement } = isLegible ? legible : bestBy(() => roomWith(0));
  content.dataset.arrangement = arrangement;
  content.style.setProperty("--least", `${isLegible ? leastText / scale : 0}px`);
  Object.assign(content.style, {
    width: `${width / scale}px`,
    height: `${height / scale}px`,
    scale,
  });
  const isCramped = !isLegible || scale < SMALLEST_COMFORTABLE || arrangement.includes("terse");
  return { scale, isCramped };
}

/** For a style sheet that shrinks a name until no word of it need break. */
export function fitLongestWord(target, text) {
  const lengths = text.split(/\s/).map((each) => each.length);
  target.style.setProperty("--letters", Math.max(1, ...lengths));
}

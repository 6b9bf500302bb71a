// Scales content to its frame, so that nothing overlaps, is cut off or scrolls.

// A later arrangement must be this much larger to be worth the change.
const WORTH_REARRANGING = 1.15;
const SMALLEST_COMFORTABLE = 0.62;

/**
 * Tries each arrangement, as `data-arrangement` on the frame's only child, keeps the one that
 * comes out largest, and stretches it over the frame. Returns the scale. A "terse" arrangement
 * leaves detail out, so it is tried only when the others come out hard to read.
 */
export function fit(frame, { largest = 2, arrangements = [""] } = {}) {
  const content = frame.firstElementChild;
  const { clientWidth: width, clientHeight: height } = frame;
  if (!content || !width || !height || !largest) return 0;
  Object.assign(content.style, { width: "max-content", height: "auto" });
  let best = { scale: 0 };
  for (const arrangement of arrangements) {
    if (best.scale * WORTH_REARRANGING >= largest) break;
    if (arrangement.includes("terse") && best.scale >= SMALLEST_COMFORTABLE) break;
    content.dataset.arrangement = arrangement;
    // Offsets are rounded, so allow a pixel more.
    const room = [width / (content.offsetWidth + 1), height / (content.offsetHeight + 1)];
    const scale = Math.min(largest, ...room);
    if (scale > best.scale * WORTH_REARRANGING) best = { scale, arrangement };
  }
  content.dataset.arrangement = best.arrangement;
  Object.assign(content.style, {
    width: `${width / best.scale}px`,
    height: `${height / best.scale}px`,
    scale: best.scale,
  });
  return best.scale;
}

// Keeps each [data-region] of a page as the server draws it: a list of items, each with a key.

import { patch } from "../table/elements.js";
import { LiveSocket } from "../table/socket.js";

// A tap aimed just before a button moved would land on whatever took its place.
const SETTLING_MS = 500;

const itemsByRegion = new Map();
const plainTitle = document.title;

/** Puts a count in the title, where a tab in the background still shows it. */
export function countInTitle(count) {
  document.title = count ? `(${count}) ${plainTitle}` : plainTitle;
}

/** `takers` get the regions that are not HTML, by name. `afterEach` runs after every update. */
export function followRegions({ takers = {}, afterEach = () => {} } = {}) {
  return new LiveSocket(`/ws${location.pathname}${location.search}`, ({ regions: all }) => {
    const { layout, ...regions } = all;
    // A table that has been switched to rated play, or back, has another page.
    if (layout && !document.querySelector(`[data-layout="${layout.changed[""]}"]`)) {
      location.reload();
      return;
    }
    for (const [name, news] of Object.entries(regions)) {
      if (name in takers) takers[name](news.changed);
      else update(document.querySelector(`[data-region="${name}"]`), news);
    }
    afterEach();
  });
}

function update(region, { order, changed }) {
  const before = itemsByRegion.get(region);
  const items = new Map(
    order.map((key) => {
      const old = before?.get(key);
      if (!Object.hasOwn(changed, key)) return [key, old];
      return [key, old ? patch(old, parse(changed[key])) : parse(changed[key])];
    }),
  );
  itemsByRegion.set(region, items);

  const wanted = [...items.values()];
  const shown = [...region.children];
  const kept = new Set(wanted);
  for (const item of shown) if (!kept.has(item)) item.remove();
  wanted.forEach((item, index) => {
    if (region.children[index] !== item) region.insertBefore(item, region.children[index] ?? null);
  });
  const hasShifted = shown.some((item, index) => wanted[index] && wanted[index] !== item);
  if (before && hasShifted && region.querySelector("button")) settle(region);
}

function settle(region) {
  region.classList.add("settling");
  setTimeout(() => region.classList.remove("settling"), SETTLING_MS);
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

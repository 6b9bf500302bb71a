// Runs before a page's own scripts, and says when the page has drawn what its socket brought.

(() => {
  const PATIENCE_MS = 60_000;
  let seq = -1;
  let onView = () => {};
  let giveUp = () => {};
  let viewedAt = performance.now();

  setInterval(() => performance.now() - viewedAt > PATIENCE_MS && giveUp(), PATIENCE_MS);

  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const found = /"seq": ?(\d+)/.exec(data);
        if (!found) return;
        seq = Number(found[1]);
        viewedAt = performance.now();
        onView();
      });
    }
  };

  // A message posted from a frame's callback is handled once that frame has been painted.
  const channel = new MessageChannel();
  const painted = () =>
    new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      requestAnimationFrame(() => channel.port2.postMessage(null));
    });

  const viewAfter = async (before) => {
    while (seq <= before) {
      await new Promise((resolve, reject) => {
        onView = resolve;
        giveUp = () => reject(new Error("The table did not take the step."));
      });
    }
  };

  /** When the next frame is presented. Element Timing says so only of new text, so add a dot. */
  const presented = () =>
    new Promise((resolve) => {
      const dot = document.createElement("p");
      dot.textContent = ".";
      dot.setAttribute("elementtiming", "dot");
      dot.style.cssText = "position: fixed; inset: 0 auto auto 0; contain: content";
      new PerformanceObserver((entries, observer) => {
        observer.disconnect();
        dot.remove();
        resolve(entries.getEntries()[0].renderTime);
      }).observe({ type: "element" });
      document.body.append(dot);
    });

  window.benchmark = {
    /** When the view after `before` arrived, and when its frame was painted and presented. */
    async shown(before, card) {
      await viewAfter(before);
      const arrived = performance.now();
      const presenting = presented();
      await painted();
      const times = [arrived, performance.now()];
      if (!document.querySelector(`.felt [data-card="${card}"]`)) throw new Error(`No ${card}.`);
      return [...times, await presenting];
    },

    /** Resolves after the first frame that follows a view later than `before`, to its seq. */
    async drawn(before) {
      await viewAfter(before);
      do await painted();
      while (document.querySelector('[aria-busy="true"]'));
      return seq;
    },

    /** Resolves once nothing moves. */
    async still() {
      const moving = document.getAnimations();
      if (!moving.length) return;
      await Promise.allSettled(moving.map((each) => each.finished));
      await painted();
    },
  };
})();

// Runs before a page's own scripts, and says when the page has drawn what its socket brought.

(() => {
  let seq = -1;
  let onView = () => {};

  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const found = /"seq": ?(\d+)/.exec(data);
        if (!found) return;
        seq = Number(found[1]);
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

  window.benchmark = {
    /** Resolves after the first frame that follows a view later than `before`, to its seq. */
    async drawn(before) {
      while (seq <= before) await new Promise((resolve) => (onView = resolve));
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

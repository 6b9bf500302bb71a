// Content that is laid out at 16px, and scaled onto its frame. Nothing here forces a layout.

const EM = 16;

export class Frame {
  /** The frame's size in pixels. It is 0 until the frame has been laid out, and while it is hidden. */
  room = { width: 0, height: 0 };
  content;
  #taken = { width: 0, height: 0 };
  #scale = 1;

  /** `frame` has the class "frame", and its only child has the class "fitted". */
  constructor(frame, onResize) {
    this.content = frame.firstElementChild;
    const observer = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) {
        if (target === frame) this.room = contentRect;
        else this.#taken = contentRect;
      }
      if (entries.some((each) => each.target === frame)) onResize();
      this.#keepInside();
    });
    observer.observe(frame);
    observer.observe(this.content);
  }

  /** Gives the content the whole frame, with text of `pixels`. It shrinks if it takes more. */
  setTextSize(pixels) {
    this.#scale = pixels / EM;
    this.content.style.width = `${this.room.width / this.#scale}px`;
    this.content.style.minHeight = `${this.room.height / this.#scale}px`;
    this.#keepInside();
  }

  #keepInside() {
    // Half a pixel allows for rounding.
    const most = (side) => (this.room[side] + 0.5) / this.#taken[side];
    this.content.style.scale = Math.min(this.#scale, most("width"), most("height"));
  }
}

// Short names for the scripts' JSDoc. `make lint` writes server.d.ts from the server's own structs.

type View = Server.View;

type WithoutId<Each> = Each extends unknown ? Omit<Each, "id"> : never;
/** The socket adds the id. */
type Command = WithoutId<Server.AnyCommand>;

// The checker cannot read the templates, so it takes a script's word for what a page holds.
type Found = any;
interface ParentNode {
  querySelector(selectors: string): Found;
  querySelectorAll(selectors: string): NodeListOf<Found>;
}
interface Document {
  getElementById(id: string): Found;
}
interface Element {
  closest(selectors: string): Found;
}
interface EventTarget {
  closest(selectors: string): Found;
}

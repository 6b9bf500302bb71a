// The editor's vocabulary. static/js/editor/editing.js says how the parts work together.

type Editing = import("../editor/editing.js").Editing;

/** One thing that is said of the felt, which the server calls a touch. */
type Said = Server.Touched["touches"][number];

/** What differs between the screens that have the editor. */
interface Host {
  /** Unless given, the round in play or else the last one. */
  round?: number;
  /** The word on the key that sends a correction for approval. */
  asks: string;
  alwaysAsksWhy?: boolean;
  /** Further keys, until anything is touched. */
  keys: (view: View, round: number) => Key[];
  withNoRound: (why: string) => Act;
  onSent?: (session: Session) => void;
}

// The console's vocabulary. static/js/console/session.js says how the parts work together.

type Session = import("../console/session.js").Session;

/** A key going down, or a touch. */
interface Press {
  /** What the number pad calls the key, or else a capital letter. */
  name: string;
  /** What it types into a field, if anything. */
  character: string;
  /** In milliseconds, on the page's clock. */
  at: number;
  /** A touch on something with a label counts only as what the label said. */
  means?: string;
  /** Where on the felt a touch landed. */
  spot?: Spot;
}

/** A hand or a row of cards and, if one was touched, that card. Null is face down. */
type Spot = Server.Lie & { card?: string | null };

/** One place on one box. */
interface Slot {
  box: number;
  place: number;
}

/** Anything that is in a slot. With no place, it is at the front. */
interface Placed {
  box: number;
  place?: number;
}

/** A slot that is being keyed, with the seat of the player who bets behind there, if named. */
interface Keyed extends Slot {
  seat?: number;
}

type Act = (session: Session) => unknown;

interface Key {
  /** Its place on the number pad, or null for a key that only a letter reaches. */
  pad: string | null;
  label: string;
  act: Act;
  /** What it stands for, whichever key is pressed. The label, unless given. */
  means: string;
  /** The same on a laptop. */
  letter?: string;
  /** A further name, which is not drawn. */
  alias?: string;
  /** Small print under the label. */
  note?: string;
  /** For the double-tap guard, which lets some of these follow one another on one key. */
  kind?: "rank" | "suit" | "decision" | "step";
  /** The place behind that it names. No answer to a check may take such a key. */
  place?: number;
  /** Shown beside the prompt, as a likely next step. */
  isSuggested?: boolean;
  /** Drawn dim, though it still works, and the table says why not. */
  isIdle?: boolean;
  isLarge?: boolean;
}

interface Field {
  kind: "amount" | "number" | "pin" | "text";
  value: string;
}

/** Something on the board to choose among. */
interface Choice {
  label: string;
  place: string;
  isChosen: boolean;
}

/** All that the console will do now. */
interface Panel {
  title: string;
  keys: Key[];
  hint?: string;
  field?: Field;
  list?: Choice[];
  /** The word above the list, unless it is of the round. */
  listTitle?: string;
  /** Outlined on the felt. */
  box?: number;
  /** The editor's felt, drawn in place of the real one, with a card or a hand marked. */
  sketch?: { shown: Server.EditorView; chosen: Server.Lie | null };
  /** What a touch there does, where the felt's cards and hands are keys too. */
  keyAt?: (spot: Spot) => Key | undefined;
  showsRequest?: boolean;
  /** Enter needs no press, if the table's own move has brought the panel to this. */
  entersItself?: boolean;
  /** The panel is out of date, and this replaces it as soon as no press is waiting. */
  refresh?: Act;
}

/** Null once its moment has passed. */
type Mode = (view: View) => Panel | null;

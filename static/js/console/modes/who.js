// Saying who a player is. Nobody is made, or taken for somebody else, without the dealer seeing it.

import { word } from "../../table/words.js";
import { key, typing } from "../keys.js";
import { askingWho } from "./fetching.js";

/** @typedef {{player: string, label: string}} Named */

/** @type {(done: (named: Named) => Act) => Mode} */
export function askName(done) {
  const lookUp = (text) =>
    askingWho({ text }, ({ is_new: isNew, offers }) => (session) => {
      const asTyped = { player: text, label: isNew ? word("new_player", { name: text }) : text };
      if (offers.length) return session.open(pick(isNew ? [...offers, asTyped] : offers, done));
      return text ? done(asTyped)(session) : session.tell(word("nobody_described"), "warning");
    });
  return typing({
    title: word("name_or_card"),
    kind: "text",
    isOptional: true,
    submit: (text) => (text ? lookUp(text) : done({ player: "", label: "" })),
    more: () => [key("/", word("described_earlier"), lookUp(""))],
  });
}

/**
 * No digit or Enter chooses here, so an amount that was typed ahead picks nobody.
 * @type {(people: (Named & {detail?: string})[], done: (named: Named) => Act) => Mode}
 */
function pick(people, done) {
  let chosen = 0;
  const take = (index) => (session) => {
    session.back();
    return done(people[index])(session);
  };
  const next = () => {
    chosen = (chosen + 1) % people.length;
  };
  return () => ({
    title: word("who_is_it"),
    listTitle: "players",
    list: people.map(({ label, detail }, index) => ({
      label,
      place: detail ?? "",
      isChosen: index === chosen,
    })),
    keys: [
      key("+", people[chosen].label, take(chosen), { letter: "Y", isSuggested: true }),
      key("*", word("somebody_else"), next, { letter: "N", kind: "step", isSuggested: true }),
      ...people.map((_, index) => key(null, "", take(index), { alias: `item ${index}` })),
    ],
  });
}

// A buy-in that was keyed wrongly is reversed with a supervisor's badge and PIN.

import { money, timeOfDay } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { key, open } from "../keys.js";
import { slotLabel } from "../slots.js";
import { tenderOf } from "./buying-in.js";
import { withBuyIns } from "./fetching.js";
import { picking } from "./picking.js";
import { supervisorSigns } from "./staff.js";

export const reverseABuyIn = withBuyIns((buyIns) => {
  const items = buyIns.map((each) => ({
    ...each,
    label: money(each.amount),
    tender: tenderOf(each),
    seat: slotLabel(each),
    place: word("seat_at", {
      tender: word(each.paper_kind || each.paid_with),
      box: slotLabel(each),
      time: timeOfDay(each.at),
    }),
  }));
  const confirm = ({ entry, seat, label, tender }) => {
    const title = word("reverse_which", { box: seat, amount: label, tender });
    const sign = supervisorSigns(title, { type: "reverse_buy_in", entry });
    const keys = [key("Enter", word("approve"), open(sign), { isSuggested: true })];
    return { title, keys };
  };
  return picking(items, confirm, word("no_buy_ins"));
});

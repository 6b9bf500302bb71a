// A buy-in that was keyed wrongly is reversed with a supervisor's badge and PIN.

import { money, timeOfDay } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { key, open } from "../keys.js";
import { tenderOf } from "./buying-in.js";
import { withBuyIns } from "./fetching.js";
import { picking } from "./picking.js";
import { supervisorSigns } from "./staff.js";

export const reverseABuyIn = withBuyIns((buyIns) => {
  const items = buyIns.map((each) => ({
    ...each,
    label: money(each.amount),
    tender: tenderOf(each),
    place: word("seat_at", {
      tender: word(each.paper_kind || each.paid_with),
      box: each.box,
      time: timeOfDay(each.at),
    }),
  }));
  const confirm = ({ entry, box, label, tender }) => {
    const title = word("reverse_which", { box, amount: label, tender });
    const sign = supervisorSigns(title, { type: "reverse_buy_in", entry });
    const keys = [key("Enter", word("approve"), open(sign), { isSuggested: true })];
    return { title, keys };
  };
  return picking(items, confirm, word("no_buy_ins"));
});

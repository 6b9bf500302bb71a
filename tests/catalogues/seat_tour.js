// Run in a seat. It goes through every state and panel, from `views` that a real table gave.
// `sentences` are those of the server's, by where a seat shows them.
async ({ views, sentences, limits, only }) => {
  const { show, check, press, until } = tour;
  const { remark } = await import("/static/js/seat/seat.js");
  const { word } = await import("/static/js/table/words.js");
  const byId = (id) => document.getElementById(id);
  const scene = (name, view, change) => {
    show(view, change);
    remark("");
    return check(name);
  };
  const AMOUNT = "12345.50";

  async function watching() {
    await scene("before any bet", views.seated);
    await scene("closed", views.seated, (it) =>
      Object.assign(it, { is_open: false, awaiting: "supervisor" }),
    );
    const unseated = (fields) => (it) => {
      delete it.seat.balance;
      Object.assign(it, fields);
    };
    await scene("empty seat", views.seated, unseated({}));
    await scene("chip table", views.seated, unseated({ kind: "chip" }));
    await scene("no such box", views.seated, unseated({ box_count: 3 }));
    await scene("claimed", views.seated, (it) =>
      Object.assign(it.seat, { balance: undefined, played_from_seat: 5 }),
    );
    await scene("chip player's turn", views.splitting, (it) => {
      it.kind = "chip";
      it.turn.decisions = [];
    });
    const idle = (awaiting, change) => (it) => {
      Object.assign(it, { awaiting, turn: undefined });
      change?.(it);
    };
    for (const awaiting of ["supervisor", "check", "insurance", "peek", "turn", "card", "pay"]) {
      await scene(awaiting, views.splitting, idle(awaiting));
    }
    await scene("shuffling", views.seated, unseated({ awaiting: "shuffle", kind: "chip" }));
    await scene(
      "sitting out",
      views.splitting,
      idle("card", (it) => {
        it.felt.boxes = it.felt.boxes.slice(0, 1).map(({ box, hands }) => ({ box, hands }));
        it.felt.side_cards = ["KD", "QC", "JH"];
        it.felt.dealer.has_face_down_card = true;
      }),
    );
    await scene(
      "stood",
      views.splitting,
      idle("card", (it) => (it.seat.stood = [{ box: 3, total: 18 }])),
    );
    for (const follows of [true, false]) {
      await scene(
        "following",
        views.behind,
        (it) => (it.seat.behind.follows = { double: follows, split: follows }),
      );
    }
    for (const decision of ["double", "split"]) {
      for (const response of ["followed", "unwilling", "short", "declined_for_you"]) {
        await scene(
          response,
          views.behind,
          (it) => (it.seat.behind.paid_decisions = [{ box: 1, decision, response }]),
        );
      }
    }
    for (const why of ["withdrawn", "raised"]) {
      await scene(why, views.behind, (it) => (it.seat.behind.sent_back = [{ box: 1, why }]));
    }
    const declining = (shows) => (it) => {
      const [box] = it.felt.boxes;
      box.hands = [0, 1].map(() => ({ ...box.hands[0], is_doubled: true, ...shows }));
      box.behind[0].stakes[0].declined_double = true;
    };
    await scene("declined", views.behind, declining({}));
    await scene("declined, with a bet in front", views.behind, declining({ stake: "100.00" }));
  }

  async function betting() {
    await scene("bets down", views.betting);
    await scene("ready", views.betting, (it) => (it.seat.is_ready = true));
    await scene("no balance", views.seated, (it) => (it.seat.balance = "0.00"));
    await scene("a claimed box", views.betting, (it) => (it.seat.bets = []));
    const ids = Object.keys(views.seated.side_bets);
    for (let first = 0; first < ids.length; first += 4) {
      // With no bet on it, a box has a key that gives it up.
      const bets = views.betting.seat.bets.filter((bet) => bet.box !== 3);
      await scene("side bets' circles", views.betting, (it) =>
        Object.assign(it.seat, { bets, side_bets: ids.slice(first, first + 4) }),
      );
    }
    show(views.betting);
    await press("[data-key-for='1']");
    await check("behind");
    await scene("nothing behind", views.betting, (it) => (it.seat.bets = []));
    await scene("not open", views.betting, (it) =>
      Object.assign(it.seat, { bets: [], behind: { ...it.seat.behind, open_boxes: [] } }),
    );
    await press("[data-key-for='4']");
  }

  async function sideBets() {
    show(views.seated);
    await press("#open-side-bets");
    await check("side bets");
    const { side_bets: names } = views.seated;
    const longestWord = (name) => Math.max(...name.split(" ").map((each) => each.length));
    const choose = (lengthOf) => (it) => {
      const ids = Object.keys(names).sort((a, b) => lengthOf(names[b]) - lengthOf(names[a]));
      it.seat.side_bets = ids.slice(0, 4);
    };
    for (const id of Object.keys(names)) {
      await press(`#side-bets [data-side-bet=${id}]`);
      for (const lengthOf of [(name) => name.length, longestWord]) {
        await scene(`side bet ${id}`, views.seated, choose(lengthOf));
      }
    }
    await press("#side-bets .back");
  }

  async function insuring() {
    const offer = (fields) => (it) =>
      (it.seat.insurance = [{ ...it.seat.insurance.at(-1), ...fields }]);
    await scene("insurance", views.insuring, offer({}));
    await scene("insurance behind", views.insuring, offer({ place: 2 }));
    await scene("even money", views.insuring, offer({ offers_even_money: true }));
    await scene("too dear", views.insuring, (it) => (it.seat.balance = "0.00"));
    for (const answer of [{}, { taken: AMOUNT }, { took_even_money: true }]) {
      await scene("insured", views.insuring, offer({ is_answered: true, ...answer }));
    }
  }

  async function deciding() {
    const everyOption =
      (isFree, caution = "") =>
      (it) => {
        it.turn.decisions = ["split", "double", "hit", "stand", "surrender"].map(
          (decision, index) => ({
            decision,
            caution,
            is_free: isFree && index < 2,
            cost: isFree || index > 1 ? "0.00" : "500.00",
            may_be_less: !isFree && decision === "double",
          }),
        );
      };
    await scene("free decisions", views.splitting, everyOption(true));
    await scene("second hand", views.split);
    await scene("paid decisions", views.splitting, everyOption(false));
    await press("#double-for-less");
    await check("double for less");
    await press("#doubling-no");
    show(views.splitting, everyOption(false, "?"));
    await press("[data-decision=hit]");
    for (const text of sentences.caution) {
      byId("caution-question").textContent = text;
      await check("caution");
    }
    await press("#caution-no");
  }

  async function results() {
    await scene("result", views.result);
    const ending = (text, net, sideNet) => (it) => {
      for (const box of it.felt.boxes) {
        for (const { result } of [...box.hands, ...(box.behind?.[0].stakes ?? [])])
          if (result) Object.assign(result, { text, net });
        for (const { result } of box.side_wagers ?? []) Object.assign(result, { net: sideNet });
      }
    };
    for (const text of sentences.result)
      await scene("result", views.result, ending(text, "-500.00", "0.00"));
    await scene("mixed", views.result, ending(sentences.result[0], "-500.00", "5.00"));
    const apart = (net) => (it) => {
      ending(sentences.result[0], net, "0.00")(it);
      it.felt.boxes.at(-1).hands[0].result.text = sentences.result[1];
    };
    await scene("even", views.result, apart("0.00"));
    await scene("no win", views.result, apart("-500.00"));
    await scene("for the dealer", views.betting, (it) => {
      Object.assign(it, { kind: "chip", free_boxes: [] });
      it.seat = {
        ...it.seat,
        balance: undefined,
        bets: [{ ...it.seat.bets.at(-1), for_dealer: "5.00" }],
      };
    });
    await scene("two bets on a box", views.result, (it) => {
      const box = it.felt.boxes.at(-1);
      box.behind = [{ place: 2, stakes: [{ ...box.hands[0], hand: 1 }], net: box.net }];
    });
    await scene("void", views.result, (it) => (it.felt.is_void = true));
    show(views.next);
    byId("play").click();
    await until("#last-result");
    await check("last result");
  }

  async function notices() {
    for (const [index, why] of [
      "void",
      "correction",
      "reversal",
      "rebooking",
      "tip",
      "bet_returned",
    ].entries()) {
      const [balance, owed] = index % 2 ? [`-${AMOUNT}`, AMOUNT] : [AMOUNT, `-${AMOUNT}`];
      await scene(
        why,
        views.seated,
        (it) => (it.seat.adjustments = [{ event: index + 1, why, round: 12345, balance, owed }]),
      );
      checkStaysInTheBar(byId("adjustment"));
    }
    for (const text of sentences.notice) {
      await scene(
        "limit notice",
        views.seated,
        (it) =>
          (it.seat.limit_notice = {
            limit: "break",
            near: [],
            is_reached: true,
            must_stop: true,
            text,
          }),
      );
      checkStaysInTheBar(byId("limit-notice"));
    }
    show(views.seated);
    const values = { amount: "$12,345.50", box: 7, boxes: "5, 6, 7", place: 2 };
    const own = `not_sent went_through cannot_afford raised_to_least held_at_most needs_main_bet
      left_out_box left_out_boxes moved_up moved_to_front to_play_on tipped`;
    for (const text of [
      ...sentences.remark,
      ...own.split(/\s+/).map((name) => word(name, values)),
    ]) {
      remark(text);
      checkStaysInTheBar(byId("remark"));
      tour.seen.add(text);
    }
    remark("");
    await tour.checkBanners();
  }

  /** There it hides no card, no money and no button. */
  function checkStaysInTheBar(notice) {
    const [own, tools] = [notice, document.querySelector(".seat-tools")].map((it) =>
      it.getBoundingClientRect(),
    );
    const floor = 3 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    if (own.bottom > floor || own.right > tools.left || notice.scrollWidth > Math.ceil(own.width)) {
      tour.faults.add(`${notice.id}: leaves the bar: ${notice.innerText}`);
    }
  }

  async function everyPage(name) {
    await check(name);
    while (!byId("page-on").disabled) {
      await press("#page-on");
      await check(name);
    }
  }

  const answerWith = (answer) => {
    window.fetch = async () => (answer ? Response.json(answer) : Response.error());
  };

  async function showTab(name, answer) {
    const page = document.querySelector(`[data-page=${name}]`);
    if (page.dataset.source) page.replaceChildren();
    answerWith(answer);
    await press(`[data-tab=${name}]`);
    await until(`[data-page=${name}] > :not(link, [hidden])`);
    await everyPage(name);
  }

  async function menu() {
    show(views.betting);
    await press("#open-language");
    await check("languages");
    await press("#open-tip");
    await check("tip");
    await press("#open-menu");
    await everyPage("settings");
    const list = document.querySelector("[data-page=rules] ul");
    for (const text of sentences.rule)
      list.append(Object.assign(document.createElement("li"), { textContent: text }));
    await showTab("rules");
    await showTab("paytables");
    const withSideCards = { ...views.result.felt, side_cards: ["AS", "2H", "3D"] };
    for (const answer of [[withSideCards], [], null]) await showTab("rounds", answer);
  }

  async function myPlay() {
    const played = (minutes, isEstimate) => ({
      minutes,
      net: `-${AMOUNT}`,
      is_estimate: isEstimate,
    });
    const gauges = limits.all.map(([limit, isTime], index) => {
      const [most, used] = isTime ? [600, 345] : [100_000, AMOUNT];
      return {
        limit,
        is_time: isTime,
        most,
        used,
        left: used,
        at_risk: index === 1 ? used : 0,
        is_estimate: index === 1,
      };
    });
    const own = gauges.slice(0, limits.own).map(({ limit, is_time, most }, index) => {
      const loosening = { figure: index % 2 ? most * 2 : null, starts_at: 1_800_000_000 };
      return { limit, is_time, figure: index === 2 ? null : most, loosening };
    });
    const { sitting } = views.betting.seat;
    const unnamed = {
      sitting,
      help_message: "1800 858 858",
      loosening_hours: 24,
      gauges: [],
      own_limits: [],
    };
    await showTab("my-play", unnamed);
    await showTab("my-play", {
      ...unnamed,
      this_sitting: played(45, false),
      today: played(345, true),
      gauges,
      own_limits: own,
    });
    await press("#open-own-limit");
    await check("choosing a limit");
    await press("#limit-kinds > :last-child");
    const values = { hours: 24 };
    for (const text of [
      ...sentences.objection,
      word("limit_is_looser", values),
      word("limit_unanswered"),
    ]) {
      byId("limit-objection").textContent = text;
      await check("objection");
    }
    for (const digit of "345") await press(`[data-digit='${digit}']`);
    await press("#limit-next");
    await check("confirming a limit");
    await press("#limit-no");
    show(views.seated, (it) => Object.assign(it, { kind: "chip" }));
    await press("#limit-next");
    await check("confirming a limit at a chip table");
    await press("#open-menu");
  }

  const parts = { watching, betting, sideBets, insuring, deciding, results, notices, menu, myPlay };
  for (const name of only ?? Object.keys(parts)) await parts[name]();
};

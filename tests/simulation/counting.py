"""What a round had of betting behind, so that a clean run can say what it tried."""

from collections import Counter


def counted(true, layout):
    behind = {at: bet for at, bet in true.bets.items() if at[1] > 1}
    if not behind and len(layout.moves) == len(true.bets):
        return Counter()
    seen = Counter(
        {
            "rounds with bets behind": bool(behind),
            "bets behind": len(behind),
            "bets behind at balance tables": len(behind) * layout.is_credit,
            "bets withdrawn": sum(not move.bet.amount for move in layout.moves),
            "bets sent back": layout.sent_back,
        }
    )
    for at, bet in true.bets.items():
        seen["bets that moved up"] += bet.home[0] == at[0] and bet.home != at
        seen["bets by a player seated elsewhere"] += bet.home[0] != at[0]
        seen["bets by a known player who stands"] += bet.home[1] > 1 and bool(bet.owner)
    for at, bet in behind.items():
        seen["side bets behind"] += len(bet.side_bets)
        seen["insurance behind"] += at in true.insurance
        seen["even money behind"] += at in true.even_money
        seen["markers behind"] += true.markers(*at)
    for index, paid in true.paid_raises.items():
        name, asked = true.acts[index][1].partition(":")[0], true.asked(index)
        seen[f"paid {name}s declined"] += len(paid.declined)
        seen[f"paid {name}s followed"] += len(asked) - len(paid.declined)
        seen["doubles for less with a bet behind"] += bool(asked and paid.for_less)
        box = true.acts[index][2]
        earlier = [it for n, it in true.paid_raises.items() if n < index and true.acts[n][2] == box]
        seen["paid decisions after a decline"] += any(it.declined for it in earlier)
    return seen

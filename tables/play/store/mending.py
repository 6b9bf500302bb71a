"""At a rated table, a wrong buy-in is reversed and the right one booked in its place."""

from tables.machine.commands import BuyIn, ReverseBuyIn
from tables.machine.inputs import Found, Rebook
from tables.models import Casino, Sitting
from tables.play.store.buy_ins import check_paper
from tables.play.store.change import Change
from tables.play.store.normalising import plainly
from tables.play.store.reversals import buy_in_meant
from tables.play.store.submit import obey


def mend_buy_in(change: Change, reversal: ReverseBuyIn, right: BuyIn | None) -> None:
    """The reversal's two supervisors, and any auditor's consent, cover the new entry too."""
    wrong = buy_in_meant(change.table, reversal)
    obey(change, reversal)
    if right is None:
        return
    if right.paper_kind:
        Casino.lock()
        player = Sitting.objects.get(id=wrong.sitting).player
        check_paper(right.paper_kind, right.paper_number, player)
    change.feed(Rebook(wrong, plainly(right)), Found(takes_a_supervisor=bool(right.paper_kind)))

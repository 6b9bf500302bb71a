"""What somebody can say of the felt. Each touch names things as the editor last showed them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tables.blackjack.rules.round import Decision
from tables.machine import commands as c

MOST_TOUCHES = 50
Count = Annotated[int, Meta(ge=0, le=60)]
Row = Literal["box", "dealer", "side", "loose"]


class Lie(Struct, frozen=True, omit_defaults=True):
    """Where a card lies. Loose cards have left the shoe and are on no hand."""

    row: Row = "box"
    box: Annotated[int, Meta(ge=0, le=7)] = 0
    #: From 0. One past a box's last hand is the hand that a split would make.
    hand: Count = 0
    #: From 0, and the hole card is the dealer's 1. None is wherever it fits best.
    nth: Count | None = None


class _Touch(Struct, frozen=True, omit_defaults=True, tag_field="edit"):
    pass


class ChangeCard(_Touch, frozen=True, tag="change_card"):
    at: Lie
    card: c.CardText


class TakeOut(_Touch, frozen=True, tag="take_out"):
    """The card was never dealt, so those after it move up."""

    at: Lie


class AddCard(_Touch, frozen=True, tag="add_card"):
    """The card was dealt and not recorded, so those after it move on."""

    to: Lie
    card: c.CardText


class MoveCard(_Touch, frozen=True, tag="move_card"):
    at: Lie
    to: Lie


class Did(_Touch, frozen=True, tag="did"):
    """What a hand did last. None says that it has yet to decide."""

    box: c.BoxNumber
    decision: Decision | None
    hand: Count = 0
    #: The card after which it did so, if that was not its last decision.
    nth: Count | None = None
    amount: c.Amount | None = None
    declined: c.Declined = []


CardTouch = ChangeCard | TakeOut | AddCard | MoveCard
Touch = CardTouch | Did | c.EditBet | c.EditInsurance | c.EditSkipped | c.EditPeek

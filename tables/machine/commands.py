"""Everything that can be sent to a table. The store normalises amounts and cards first."""

from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta, Struct

from tables.blackjack.rules.round import Decision, Skipped
from tables.blackjack.rules.slots import FRONT, PLACES

LARGEST_COMMAND = 4096
#: In an edit, a card that nobody has read.
UNREAD = "??"

Amount = Annotated[str, Meta(max_length=32)] | int
BoxNumber = Annotated[int, Meta(ge=1, le=7)]
PlaceNumber = Annotated[int, Meta(ge=FRONT, le=PLACES[-1])]
#: The places that do not follow a paid double or split.
Declined = Annotated[list[PlaceNumber], Meta(max_length=len(PLACES))]
RATED_SEATS = 16
SeatNumber = Annotated[int, Meta(ge=1, le=RATED_SEATS)]
CardText = Annotated[str, Meta(max_length=8)]
Index = Annotated[int, Meta(ge=0, le=500)]
Indexes = Annotated[list[Index], Meta(max_length=200)]
Number = Annotated[int, Meta(ge=0, le=10**15)]
Text = Annotated[str, Meta(max_length=300, pattern=r"\A[^\x00]*\Z")]
CallPurpose = Literal["dispute", "correction", "buy_in", "fill", "break"]
SideBets = Annotated[dict[str, Amount], Meta(max_length=10)]


class Command(Struct, kw_only=True, omit_defaults=True, tag_field="type"):
    id: UUID
    #: Refuse unless the table is still at this `seq`. For play, only the round need be as it was.
    seq: Number | None = None
    #: Refuse unless this is the round in play, or about to be dealt.
    round: Number | None = None
    #: The command comes from a physical key, so the late-key guard applies.
    pressed: bool = False
    #: The seconds between the press and the sending.
    waited: Annotated[float, Meta(ge=0, le=3600)] = 0

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class Signed(Command, kw_only=True):
    """A command that a supervisor may have to sign, with a badge number and PIN."""

    badge: Number | None = None
    pin: Text = ""


# Dealing


class Shuffle(Command, tag="shuffle"):
    #: Shuffles the discards in mid-round.
    ran_out: bool = False


class CutCard(Command, tag="cut_card"):
    pass


class DealCard(Command, tag="card"):
    card: CardText


class Discard(Signed, tag="discard"):
    """The last card was drawn in error and seen."""


class Next(Command, tag="next"):
    pass


class Answer(Command, tag="answer"):
    answer: Annotated[str, Meta(max_length=20)]


class Peek(Command, tag="peek"):
    blackjack: bool


class Undo(Command, tag="undo"):
    pass


class PracticeCard(DealCard, tag="practice_card"):
    card: CardText = ""


class PracticeBets(Command, tag="practice_bets"):
    pass


# Deciding


class Decide(Command):
    #: Refuse unless it is this box's turn.
    box: BoxNumber | None = None


class Hit(Decide, tag="hit"):
    pass


class Stand(Decide, tag="stand"):
    pass


class Double(Decide, tag="double"):
    #: The whole bet, unless given.
    amount: Amount | None = None
    declined: Declined = []
    #: Which of the round's decisions it is. A hit that was assumed there gives way to it.
    index: Index | None = None


class Split(Decide, tag="split"):
    declined: Declined = []


class Surrender(Decide, tag="surrender"):
    pass


class UnusedKeys(Command, tag="unused_keys"):
    """The console did not use so many presses, of which the first was `waited` ago."""

    count: Annotated[int, Meta(ge=1, le=1000)] = 1


# Betting


class PlaceBet(Command, tag="bet"):
    box: BoxNumber
    bet: Amount
    side_bets: SideBets = {}
    for_dealer: Amount = 0
    #: From a seat, any place but the front asks for whichever is free behind.
    place: PlaceNumber = FRONT
    #: The seat of the player whose bet behind it is.
    seat: BoxNumber | None = None


class Rebet(Command, tag="rebet"):
    #: 2 doubles the bets that are down, or the last round's if none are.
    times: Literal[1, 2] = 1


class ClearBets(Command, tag="clear_bets"):
    pass


class Ready(Command, tag="ready"):
    pass


class Insure(Command, tag="insure"):
    box: BoxNumber
    #: Half the bet unless given. "0" declines.
    amount: Amount | None = None
    #: In place of insurance, for a blackjack.
    even_money: bool = False
    place: PlaceNumber = FRONT


class Follow(Command, tag="follow"):
    """Whether a seat's bets behind follow the paid ones."""

    doubles: bool
    splits: bool


class ChooseSideBets(Command, tag="choose_side_bets"):
    side_bets: Annotated[list[str], Meta(max_length=10)]


class ClaimBox(Command, tag="claim_box"):
    box: BoxNumber


class ReleaseBox(Command, tag="release_box"):
    box: BoxNumber


# Players and their money


class SeatPlayer(Command, tag="seat_player"):
    box: SeatNumber
    #: A name or card number. Empty is anonymous.
    player: Text = ""
    other_boxes: Annotated[list[BoxNumber], Meta(max_length=2)] = []
    place: PlaceNumber = FRONT


class BuyIn(Signed, tag="buy_in"):
    box: SeatNumber
    amount: Amount
    paid_with: Literal["cash", "chips", "paper"] = "cash"
    paper_kind: Literal["", "loan", "front_money", "coupon"] = ""
    paper_number: Annotated[str, Meta(max_length=32)] = ""
    player: Text = ""
    place: PlaceNumber = FRONT


class ReverseBuyIn(Signed, tag="reverse_buy_in"):
    """Names a ledger entry, or else a seat and an amount that only one buy-in has."""

    entry: Number | None = None
    box: SeatNumber | None = None
    amount: Amount | None = None
    place: PlaceNumber = FRONT


class CashOut(Command, tag="cash_out"):
    box: BoxNumber
    place: PlaceNumber = FRONT


class SendToCage(Command, tag="send_to_cage"):
    box: SeatNumber
    place: PlaceNumber = FRONT


class Tip(Signed, tag="tip"):
    box: BoxNumber
    amount: Amount
    place: PlaceNumber = FRONT


# Staff


class TapIn(Command, tag="tap_in"):
    badge: Number | None = None
    pin: Text = ""


class TapOut(Command, tag="tap_out"):
    pass


class CallPit(Command, tag="call"):
    purpose: CallPurpose | None = None


class AnswerCall(Command, tag="answer_call"):
    pass


class Resume(Command, tag="resume"):
    """Lets a halted table go on."""

    reason: Text


class Ruling(Command):
    request: Number
    #: A supervisor's, when sent from the dealer's console. Without it, the dealer answers.
    badge: Number | None = None
    pin: Text = ""


class Approve(Ruling, tag="approve"):
    pass


class Decline(Ruling, tag="decline"):
    pass


# Putting things right


class _Edit(Struct, omit_defaults=True, tag_field="edit"):
    pass


class EditCard(_Edit, tag="card"):
    action: Literal["change", "insert", "remove"]
    index: Index
    card: CardText = ""
    side_deck: bool = False


class EditDecision(_Edit, tag="decision"):
    action: Literal["change", "insert", "remove"]
    index: Index
    decision: Decision | None = None
    #: The amount of a double for less.
    amount: Amount | None = None
    declined: Declined = []


class Decided(Struct, omit_defaults=True):
    decision: Decision
    amount: Amount | None = None
    declined: Declined = []


class EditPlay(_Edit, tag="play"):
    """All of the round's decisions, and where each card goes, so that nothing is assumed.

    Cards are counted through the side, the dealt and then the held cards. With this edit, which
    follows any card edits, those reach the held cards too. Declines name places as they end up.
    """

    decisions: Annotated[list[Decided], Meta(max_length=120)]
    cards: Indexes
    side_cards: Indexes = []
    held: Indexes = []


class EditBet(_Edit, tag="bet"):
    """Adds a bet, changes it or, with 0, drops it. Bets move up only after the last edit."""

    box: BoxNumber
    bet: Amount
    side_bets: SideBets = {}
    for_dealer: Amount = 0
    place: PlaceNumber = FRONT
    seat: BoxNumber | None = None


class EditInsurance(_Edit, tag="insurance"):
    box: BoxNumber
    amount: Amount = 0
    even_money: bool = False
    place: PlaceNumber = FRONT


class EditSkipped(_Edit, tag="skipped"):
    box: BoxNumber
    skipped: Skipped | None


class EditPeek(_Edit, tag="peek"):
    blackjack: bool


Edit = EditCard | EditDecision | EditPlay | EditBet | EditInsurance | EditSkipped | EditPeek


class Correct(Command, tag="correct"):
    """`round` may name an earlier round."""

    edits: Annotated[list[Edit], Meta(min_length=1, max_length=60)]
    reason: Text = ""


class Void(Command, tag="void"):
    """`round` may name an earlier round."""

    reason: Text


class Settle(Struct, tag_field="type", tag="settle"):
    """Gets the verdict on an earlier command. One that has not arrived is refused for good."""

    id: UUID


AnyCommand = (
    Shuffle | CutCard | DealCard | Discard | Next | Answer | Peek | Undo
    | PracticeCard | PracticeBets
    | Hit | Stand | Double | Split | Surrender | UnusedKeys
    | PlaceBet | Rebet | ClearBets | Ready | Insure | Follow
    | ChooseSideBets | ClaimBox | ReleaseBox
    | SeatPlayer | BuyIn | ReverseBuyIn | CashOut | SendToCage | Tip
    | TapIn | TapOut | CallPit | AnswerCall | Resume | Approve | Decline
    | Correct | Void
)  # fmt: skip

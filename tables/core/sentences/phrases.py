"""The parts that other sentences are filled in with."""

from tables.core.message import Sentence
from tables.core.refusal import gettext_noop as _


class Phrase(Sentence):
    DEALER = _("the dealer")
    BOX_AND_HAND = _("box {box}, hand {hand}")
    BOX = _("box {box}")
    BEHIND = _("{box} (place {place})")
    SOFT = _("soft {total}")
    CASH_IN = _("cash in")
    CASH_OUT = _("cash out")
    NAMED_AT_SEAT = _("{name}, at seat {box},")
    UNNAMED_AT_SEAT = _("The unnamed player at seat {box}")
    HERE_AND_ELSEWHERE = _("{amount} here, and more elsewhere,")
    TODAY = _("today")
    ON_DAY = _("on {day}")
    NO_DEALER = _("nobody tapped in")
    OVER = _("{amount} over")
    SHORT = _("{amount} short")
    MOVED_FROM = _("Moved from {table}, seat {box}")
    SAT_AT = _("Sat at {table}, seat {box}")
    BOX_CLEARED = _("box {box} cleared")
    NO_LAST_DAY = _("no last day")
    AS_IS = _("{text}")
    UNNAMED = _("Unnamed player {number}")
    COMMA = _("{first}, {second}")
    SEMICOLON = _("{first}; {second}")
    PLUS = _("{first} + {second}")
    UNNAMED_SITTING = _("Unnamed, {table} seat {box}, {day}")
    ENTRY = _("{entry} ({tender})")


class Tender(Sentence):
    """What a buy-in was paid with."""

    CASH = _("cash")
    CHIPS = _("chips")
    LOAN = _("loan")
    FRONT_MONEY = _("front money")
    COUPON = _("coupon")


class Part(Sentence):
    """A part of a round that an amendment changed."""

    CARD = _("Card {number}")
    SIDE_CARD = _("Side card {number}")
    ORDER = _("Order of the cards")
    DECISION = _("Decision {number}")
    BET = _("Box {number}")
    INSURANCE = _("Insurance on box {number}")
    SKIPPED = _("Box {number} in the deal")
    PEEK = _("Peek")
    DECISIONS_DROPPED = _("No decision counts against a blackjack")
    CARDS_BURNED = _("No longer needed, and burned: {after}")
    VOID = _("Void round {number}")
    DEALT_IN = _("dealt in")
    LACKS_FIRST = _("dead, for want of its first card")
    LACKS_SECOND = _("dead, for want of its second card")
    LACKS_BOTH = _("dead, for want of both cards")
    DUE_MORE = _("Box {box} is due {amount} more")
    DUE_LESS = _("Box {box} is due {amount} less")
    FOR_DEALER = _("{stake} for the dealer")
    BLACKJACK = _("blackjack")
    NO_BLACKJACK = _("no blackjack")
    EVEN_MONEY = _("even money")
    FACE_DOWN = _("face down")
    NONE = _("none")
    STAKE = _("{name} {amount}")
    VALUE = _("{subject}: {value}")
    CHANGE = _("{before} → {after}")
    TEXT = _("{after}")
    OF_SEAT = _("{stakes}, from seat {box}")
    DOUBLE_FOR = _("double for {amount}")
    DECLINED = _("{decision}, declined by place {places}")


class Mend(Sentence):
    """The lines of a request to the pit."""

    BEHIND = _("{box}\u00a0(place\u00a0{place})")
    NAMED = _("{box} ({name})")
    DEALER = _("Dealer")
    STAKE = _("Stake on box {box}")
    NO_CARDS = _("no cards")
    FACE_DOWN = _("a face-down card")
    CARD_CHANGED = _("Replace {before} with {after}")
    CARD_ADDED = _("Add {card}")
    CARD_GONE = _("Take out {card}")
    OUT_OF_ORDER = _("The cards do not lie in the order recorded")
    HIT = _("{cards} hits")
    STAND = _("{cards} stands")
    DOUBLE = _("{cards} doubles")
    SURRENDER = _("{cards} surrenders")
    RETURNED = _("Box {box} takes back the {amount} that is still in play")
    SAME_PAY = _("No pay changes")
    UNDECIDED = _("No pay changes yet, with {amount} still in play")
    HOLE_CARD = _("The face-down card is turned up, with {amount} in play")
    PEEK = _("The dealer peeks again, with {amount} in play")


class WagerName(Sentence):
    CORRECTION = _("Correction")
    MAIN = _("Main bet")
    INSURANCE = _("Insurance")
    FOR_DEALER = _("Bet for the dealer")


class DeviceName(Sentence):
    SHOE = _("Shoe")
    SIDE = _("Side reader")
    BUTTONS = _("Buttons")
    BETS = _("Bet sensors")

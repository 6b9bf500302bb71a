"""What a table tells and asks its dealer."""

from tables.core.message import Sentence
from tables.core.refusal import gettext_noop as _


class Prompt(Sentence):
    """What the table is waiting for."""

    SHUFFLE = _("Shuffle the shoe")
    BURN = _("Burn a card")
    HOLE = _("Hole card to the dealer, face down")
    INSURANCE = _("Offer insurance")
    PEEK = _("Peek: does the dealer have blackjack?")
    TURN = _("Turn the hole card")
    PAY = _("Pay and take")
    CHECKING_SPOTS = _("Paid. Checking the spots")
    NO_MORE_BETS = _("No more bets. Deal on")
    TAP_IN = _("Tap in with your badge")
    DEAL = _("Deal, or take more bets")
    TAKE_BETS = _("Take bets")
    CARD = _("Card to {place}")
    SIDE_CARD = _("Side card {number} of 3")
    TURN_AND_KEY = _("Turn the hole card and key it in")
    CLEAR = _("Clear the felt")
    HAND_HAS = _("Box {box}, hand {hand} has {total}")
    BOX_HAS = _("Box {box} has {total}")
    ON_RATED_PLAY = _("Deal on. The supervisor keeps the record")
    WAIT = _("Wait for the supervisor")
    CLOSED = _("The table is closed")


class Question(Sentence):
    """What the table asks about a card or a bet."""

    BEFORE_SHUFFLE = _("A card came before the shuffle.")
    NO_DEALER = _("A card came with no dealer. Tap in with your badge.")
    BEFORE_BETS = _("A card came before the bets.")
    NO_BETS = _("A card came with no bets.")
    DURING_INSURANCE = _("A card came while insurance was open.")
    BEFORE_PEEK = _("A card came before the peek.")
    BEFORE_TURN = _("A card came before the hole card was turned.")
    AFTER_LAST_HAND = _("A card came after the last hand.")
    NONE_DUE = _("A card came when none was due.")
    NO_DECISION = _("{hand}, and a card came with no decision.")
    HIT_OR_DOUBLE = _("Did {place} hit or double?")
    WHICH_CARD = _("A card that was taken to be face down lies face up. Which card is it?")
    LAY_ELSEWHERE = _("{hand}. {card} had gone to {place}. Is it this hand's?")
    PIT_BURNS_IT = _("Burning it takes a supervisor.")
    KEY_MISSED = _("{hand}. A key may have been missed before this card. What did the hand do?")
    SAME_CARD_AGAIN = _("{card} was scanned twice in a moment. One card, or two?")
    SCANS_TOO_CLOSE = _("Two scans came in a moment, with a card face down. One card, or two?")
    TOO_MUCH_READ = _("Too much was read to match it. Check the felt, and key in any missing card.")
    CARDS_MISSED = _("Cards may have been missed. Check the felt, and key in any that are lacking.")
    LINK_WAS_DOWN = _("The link was down. Cards read: {read}. Cards keyed: {keyed}. Check the felt.")
    IN_TIME = _("{spot} went from {before} to {after} as the first card came. In time?")
    CHIPS_MOVED = _("Chips have moved since that card. Check the bets.")
    NOT_SENSED = _("{spot} is not sensed. Check its bet.")
    SHARES = _("Check each player's share: {spots}.")
    BOTH = _("{first} {second}")


class Remark(Sentence):
    """What has just happened."""

    PUT_RIGHT_WITH_DIFFERENCE = _("Round {round} has been put right. The difference comes with this round's payments.")
    PUT_RIGHT = _("Round {round} has been put right.")
    ASKED_SINCE = _("This takes the pit, since {why}.")
    MOVED_UP = _("The bets behind on box {box} have moved up. Undo puts them back.")
    UNDONE = _("Undone: {what}.")
    NO_SIDE_CARD_DUE = _("No side card is due. Put that one back in the side deck.")
    RULED_OUT = _("The cards rule out insurance or a decision, which is dropped. Check the felt.")
    VOID = _("Round {round} is void. Every stake goes back.")
    TIMED_OUT = _("Time ran out, so {place} stands.")
    BUY_IN_REVERSED = _("Seat {box}'s buy-in of {amount} is reversed.")
    SEND_TO_CAGE = _("Send seat {box}'s {amount} to the cage, in chips.")
    GIVE_CHIPS = _("Give {amount} in chips to seat {box}.")
    TAKE_CHIPS = _("Take {amount} in chips from seat {box}, who has moved here.")
    SHOE_ALARM = _("The shoe says: {text}. Check the felt.")
    HIT_IN_DOUBT = _("A key was not used, and a card was then taken for a hit. Check the felt.")
    CHECK_THE_HOLE_CARD = _("One scan is dropped. Check the hole card once it is turned.")
    HOLE_MISREAD = _("The hole card was not read. Leave it face down, and go on.")
    MISREAD = _("That card was not read. Scan it again, or key it in.")
    READINGS_SET_ASIDE = _("Too many readings wait, so new ones are set aside. Call the pit.")
    NOT_AS_PEEKED = _("The hole card, {card}, is not what the peek said.")
    SAME_CARD_TWICE = _("The very same {card} has come out of this shoe twice.")
    COUNT_AFTER_RESTORE = _("{lost} Count the table before play goes on.")


class TakenBack(Sentence):
    """What Undo took back."""

    HIT = _("the hit on {place}")
    STAND = _("the stand on {place}")
    DOUBLE = _("the double on {place}")
    SPLIT = _("the split on {place}")
    SURRENDER = _("the surrender on {place}")
    BETS = _("the last change of bets")
    BETTING_CLOSED = _("the close of betting")
    DECISIONS = _("the change of decision")
    INSURANCE = _("the insurance key for box {box}")
    INSURANCE_CLOSED = _("the close of insurance")
    PEEK = _("the peek")
    CUT_CARD = _("the cut card")


class Sensor(Sentence):
    """What the bet sensors found."""

    UNLISTED_CHIP = _("{spot} has the chip {tag}, which is not listed.")
    WITHDRAWN_CHIP = _("{spot} has the withdrawn chip {tag}, of {value}.")
    GREW = _("{spot} grew by {amount} between {since} and {by}.")
    SHRANK = _("{spot} shrank by {amount} between {since} and {by}.")
    LACKS = _("{spot} lacks {amount} for its double, split or insurance.")
    DEALER_WENT_ON = _("{mispay} The dealer went on.")
    NOT_SENSED = _("not sensed")
    COVERED = _("covered")
    EMPTY = _("empty")
    INSURANCE_SPOT = _("Box {box}'s insurance")
    SIDE_SPOT = _("Box {box}'s side bet")
    MAIN_SPOT = _("Box {box}")
    NAMED_SPOT = _("Box {box}'s {side_bet}")
    OVER = _("{spot} is {amount} over.")
    UNDER = _("{spot} is {amount} under.")
    CHIP_BETWEEN_SPOTS = _("a chip lies between two spots. Move it, or key the box.")
    TAKE_OFF_UNLISTED = _("chip {tag} is not listed. Take it off, or key the box.")
    TAKE_OFF_WITHDRAWN = _("chip {tag}, of {amount}, is withdrawn. Take it off, or key the box.")
    KEY_THE_BET = _("key the bet that is there, or 0 for none.")
    KEY_AGAIN = _("it is {sensed} now, and {keyed} was keyed. Key the box again.")
    KEY_THE_SHARES = _("it is {sensed}. Key each player's share.")
    KEY_THE_REST = _("it is {sensed}, and {keyed} was keyed. Key each place's share, or 0 for none.")
    NOTHING_IN_FRONT = _("no bet is in front of it. Move it up, or key 0.")
    SHARES_DIFFER = _("{spot} is {sensed}, and {keyed} was keyed")
    NOT_FOLLOWED = _("{spot} lacks {amount}. If a bet behind declined, enter that.")
    MORE_THAN_BET = _("{spot} has {amount} more than was bet.")
    LESS_THAN_BET = _("{spot} has {amount} less than was bet.")
    IS_WITHDRAWN = _("{spot}: chip {tag} is withdrawn.")
    IS_UNLISTED = _("{spot}: chip {tag} is not listed.")
    AT_SPOT = _("{spot}: {finding}")

"""What the staff are told by an alert, a notice or a failed job."""

from tables.core.message import Sentence
from tables.core.refusal import gettext_noop as _


class News(Sentence):
    APPROVAL_ASKED = _("{name} asks, for round {round}: {changes}. Reason: {reason}")
    IMPOSSIBLE_CARD = _("{fault} Shoe {shoe} dealt rounds {first} to {last}.")
    CALLING = _("{name} is calling.")
    LARGE_BET = _("Box {box} bet {amount}.")
    HOLE_CARD_SHOWN = _("Putting round {round} right showed its face-down card.")
    LARGE_PAYOUT = _("Round {round} paid {amount} to box {box} ({wager}).")
    SENSED_IN_ROUND = _("{finding} Round {round} began at {time}.")
    PLAYER_OWES = _("After round {round} was put right, the player of seat {box} owes {amount}.")
    PLAYER_IS_OWED = _("After round {round} was put right, the player of seat {box} is owed {amount}.")
    BREACHES = _("{count} actions refused. The last: {reason}")
    EXCLUDED = _("{name} is excluded, and cannot be seated.")
    BORN_AS_EXCLUDED = _("“{name}” has the birth date of {excluded}, who is excluded.")
    MAY_BE_EXCLUDED = _("“{name}” may be {excluded}, who is excluded.")
    CASH_TO_LOG = _("{who}: {direction} of {total} {when}. Enter it in the cash log.")
    CASH_JUST_UNDER = _("{who}: {direction} of {total} {when}, just under the reporting limit.")
    CASH_TO_LOG_JUST_UNDER = _("{who}: {direction} of {total} {when}, just under the reporting limit. Enter it in the cash log.")
    CASH_TO_REPORT = _("{who}: {direction} of {total} {when}. This must be reported. Enter it in the cash log.")
    CASH_IN_TURN = _("Unnamed players in turn at seat {box}: cash in of {total} between them on {day}, which reaches a cash limit. If they are one person, give their sittings to one player.")
    IDENTIFY = _("{who}: {direction} of {total} {when}. Ask to see identification.")
    STALLED = _("Round {round} has stopped at: {step}")
    BREAK_DUE = _("{name} has been on for {minutes} minutes or more, and is due a break.")
    TRAY_LOW = _("The tray is low. It needs a fill.")
    TRAY_DOWN_TO = _("The tray is down to {tray}. It needs a fill.")
    TABLES_FULL = _("Every {minimum} table of {game} has been full for {minutes} minutes. Open {table} at {new}?")
    OFFLINE = _("{device} offline.")
    LINK_DOWN = _("The link to the shoe and buttons is down.")
    MISREADS = _("{misreads} of the last {scans} cards were not read.")
    DEAD_SENSOR = _("{spot} has a dead sensor.")
    TRAY_HOLDS = _("The tray holds {total}.")
    TRAY_IS_RIGHT = _("The tray holds {total}, as it should.")
    OPENER_DIFFERS = _("The opener is {gap} against the last closer.")
    SERVER_WAS_UP = _("An outage was entered from {first} to {last}, but the server was recording at {table}. Check that this table had lost it.")
    TABLE_WAS_CLOSED = _("An outage was entered from {first} to {last}, when the records have this table closed. Check that it opened on paper.")
    LATE_SLIP = _("Slip {number}, for {amount}, was entered late, and changes a variance that a count had found. Check it with the cage.")
    IDLE_TRAY_DIFFERS = _("The tray is {gap}, with no round dealt since the last count.")
    TRAY_DIFFERS = _("The tray is {gap} since the last count: rounds {first} to {last}, dealt by {dealers}.")
    TRAY_AND_RATINGS = _("With no rounds recorded, the tray won {by_tray}. The players' ratings say {by_ratings}.")
    DROP_WITH_PAPER = _("The box {box} held {cash} in cash and {paper} in paper. Its buy-ins came to {cash_in} and {paper_in}.")
    DROP = _("The drop of {box} is {cash}. Its buy-ins came to {cash_in}.")
    FILL_COMING = _("{runner} is bringing a fill of {total}. Count it, and sign for it.")
    CREDIT_DIFFERS = _("Credit {number} left the table as {total}, and the cage counts {amount}.")
    RULES_PROPOSED = _("{name} asks for approval of {rule_set}, which favours the player.")
    TERMS_PROPOSED = _("{name} asks for approval of rules, chips and limits that favour the player.")
    RULES_APPROVED = _("{name} approved {rule_set}.")
    RULES_DECLINED = _("{name} declined {rule_set}.")
    EXCLUDED_PLAYED = _("{name} is excluded, and played at seat {box}.")
    ASKED_TO_STOP = _("Asked to stop, after the alert “{alert}”")
    LIFT_ASKED = _("{asker} asks to lift the exclusion of {name}.")
    EXCLUDED_SEATED = _("{name} is excluded, and is at seat {box}.")
    BORN_AS_SEATED = _("“{name}”, at seat {box}, has the birth date of {excluded}, who is excluded.")
    MAY_BE_SEATED = _("“{name}”, at seat {box}, may be {excluded}, who is excluded.")
    GOING_ALONE = _("The server is going on without its standby, which cannot take over until it has caught up. Tell the administrator.")
    CLOCK_JUMPED = _("The server's clock said {shown} when {trusted} was expected. Have it put right, or confirm it.")
    CLOCK_IS_BACK = _("The server's clock is right again. At {trusted} it still said {shown}, and any play meanwhile is dated by it.")
    NEAR_A_LIMIT = _("{who} has used most of {limit}.")
    AT_A_LIMIT = _("{who} must stop, because of {limit}. Ask them to.")
    PLAYED_PAST_A_LIMIT = _("{who} played during an outage in spite of {limit}.")
    REFUSED_AT_A_LIMIT = _("{who} was refused, because of {limit}.")
    MAY_HAVE_LIMITS = _("“{name}”, at seat {box}, may be {limited}, who has limits. Merge them or, if they are two people, record their birth dates.")
    MAY_BE_AT_A_LIMIT = _("“{name}” may be {limited}, and was refused, because of {limit}. If it is somebody else, add them as a player, with a card or birth date.")
    BET_WITH_NO_CARD = _("Box {box} is being played with no card. Ask for one.")
    LOW_DISK = _("The server's disk has only {free} left, at {folder}. Tell the administrator: play stops when it is full.")


class BackupNews(Sentence):
    """What is wrong with the nightly backups."""

    BACKUP_OVERDUE = _("No good backup has been made since {since}. Tell the administrator.")
    COPY_OVERDUE = _("No good backup has been copied to the second place since {since}. Tell the administrator.")
    TRIAL_OVERDUE = _("No backup has passed a trial restore since {since}. Tell the administrator.")
    NOT_MADE = _("The nightly backup was not made. {why}")
    NOT_COPIED = _("The nightly backup was not copied to the second place. {why}")
    NOT_TRIED = _("The trial restore was not made. {why}")
    NOT_FINISHED = _("The work on backups did not finish. {why}")
    FAILED_TRIAL = _("The backup {file} failed its trial restore. {why}")
    LACKS = _("The backup {file} lacks archive files that are missing or damaged: {files}.")
    CHANGED = _("The backup {file} has changed since it was made.")
    NO_ROOM = _("The disk of {folder} needs {more} more room.")
    NO_FOLDER = _("There is no folder {folder}. Check that it is mounted.")
    NO_ANSWER = _("{folder} does not answer. Check the machine that it is mounted from.")
    SAME_DISK = _("{folder} is on the server's own disk, or in its memory. Check that it is mounted.")
    NOT_READ_BACK = _("{file} is not a true copy, and was removed.")


class CallFor(Sentence):
    """What a dealer has called the pit for."""

    DISPUTE = _("{name} is calling about a dispute.")
    CORRECTION = _("{name} is calling for a correction.")
    BUY_IN = _("{name} is calling to have a buy-in checked.")
    FILL = _("{name} is calling for a fill.")
    BREAK = _("{name} is calling for a break.")


class LimitName(Sentence):
    """A player's limit, as the pit is told of it."""

    BUY_IN_PER_DAY = _("their limit on a day's buy-ins")
    LOSS_PER_DAY = _("their limit on a day's loss")
    LOSS_PER_WEEK = _("their limit on a week's loss")
    LOSS_PER_MONTH = _("their limit on a month's loss")
    MINUTES_PER_DAY = _("their limit on time")
    BREAK = _("the time allowed without a break")
    HOURS_A_DAY = _("the time allowed in 24 hours")
    HOURS_A_WEEK = _("the time allowed in 7 days")
    CASH_CAP = _("the cash allowed in a day")
    CARD_ONLY = _("the rule that play is by card only")
class Harm(Sentence):
    """The signs of harm. Each is a reason for a conversation."""

    BUY_INS = _("{who} has bought in again {times} times in this visit, each after losing, for {total}.")
    STAKES = _("{who} has raised their top stake {times} times running, each after a loss, to {stake}. They began at about {usual}.")
    STAY = _("{who} has played for {minutes} minutes in this visit. The longest of their last {visits} was {most} minutes.")
    LOSS = _("{who} has been down {loss} in this visit. In their last {visits} they lost {most} at most.")
    ESTIMATED_LOSS = _("{who} has been down an estimated {loss} in this visit. In their last {visits} they lost {most} at most.")


class HarmInBrief(Sentence):
    """A sign's figures count every table, so whoever has only some is told this."""

    BUY_INS = _("{who} has bought in again and again in this visit, each time after losing.")
    STAKES = _("{who} has kept raising their stake, each time after a loss.")
    STAY = _("{who} has played for far longer in this visit than they usually do.")
    LOSS = _("{who} has been down far more in this visit than they usually are.")


class Swung(Sentence):
    """A table or a player is up or down by the amount that the casino has set."""

    TABLE_UP = _("The table has won {amount} today.")
    TABLE_DOWN = _("The table has lost {amount} today.")
    PLAYER_UP = _("{who} has won {amount} at this table today.")
    PLAYER_DOWN = _("{who} has lost {amount} at this table today.")
    PLAYER_UP_IN_ALL = _("{who} has won {amount} today, over all tables.")
    PLAYER_DOWN_IN_ALL = _("{who} has lost {amount} today, over all tables.")
    PLAYER_FAR_UP = _("{who} is far up today, over all tables.")
    PLAYER_FAR_DOWN = _("{who} is far down today, over all tables.")
    ESTIMATED = _("an estimated {amount}")


class Failure(Sentence):
    """Why a job failed."""

    GIVEN_UP = _("The work was cut short {times} times, and has been given up.")
    TOO_SLOW = _("The work was stopped: it took more than {most:,} seconds.")
    CUT_SHORT = _("The work was cut short. Try again.")
    TOO_LARGE = _("The work was stopped: it needs more than {most} MB of memory.")
    SYSTEM_ERROR = _("The work failed: {why}")
    UNEXPECTED = _("The work failed. The server's log says why.")

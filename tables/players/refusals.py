from tables.core.refusal import Refusal


class NotSeated(Refusal):
    """It comes of who the player is, so it is no breach by the dealer."""

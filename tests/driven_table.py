"""Short ways to deal at a table, whether it is in a database or only in memory."""


class DrivenTable:
    """A subclass has `attempt`, `view`, `seat` and `seq`."""

    @property
    def awaiting(self):
        return self.view()["awaiting"]

    def send(self, type_, by=None, **fields):
        verdict = self.attempt(type_, by, **fields)
        assert verdict.status == 200, verdict.error

    def refusal(self, type_, by=None, **fields):
        """The reason, having checked that the game is as it was."""
        seq = self.seq
        verdict = self.attempt(type_, by, **fields)
        assert 400 <= verdict.status < 500
        assert self.seq == seq
        return verdict.error

    def shuffle_if_due(self):
        if self.awaiting == "shuffle":
            self.send("shuffle")
        if self.awaiting == "burn":
            self.send("next")

    def bet(self, box=1, amount=10, by=None, **side_bets):
        stakes = {name: str(stake) for name, stake in side_bets.items()}
        self.send("bet", by, box=box, bet=str(amount), side_bets=stakes)

    def deal(self, steps):
        """Cards and plain commands in order, as in "8S 6D 8H split 3C double"."""
        for step in steps.split():
            self.send("card", card=step) if step.isupper() else self.send(step)

    def round(self, steps, bets=None):
        """Plays a round to its end. `bets` maps boxes to amounts."""
        self.shuffle_if_due()
        for box, amount in ({1: 10} if bets is None else bets).items():
            self.bet(box, amount)
        self.deal(steps)
        while self.awaiting in ("turn", "pay"):
            self.send("next")

    def hands(self, box=1):
        felt = self.view()["felt"]
        hands = next(each["hands"] for each in felt["boxes"] if each["box"] == box)
        return [" ".join(hand["cards"]) for hand in hands]

    def tasks(self):
        return [task["text"] for task in self.view()["console"]["tasks"]]

    def balance(self, box):
        return self.view(self.seat(box))["seat"]["balance"]

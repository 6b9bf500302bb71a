"""Adding a player, or changing one."""

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from tables.models import Casino, Player
from tables.rules.refusal import Refusal
from tables.shell.actor import Actor
from tables.shell.log import log_in_office


class PlayerForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80)
    card_number = forms.CharField(label=_("Card number"), max_length=32, required=False)
    is_excluded = forms.BooleanField(
        label=_("Excluded"), required=False, help_text=_("Cannot be seated, or buy in.")
    )

    # A table looks a player up with single spaces, so that is how both are kept.
    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean_card_number(self) -> str:
        return " ".join(self.cleaned_data["card_number"].split())

    @transaction.atomic
    def save(self, actor: Actor, player_id: int | None) -> Player:
        # Locks in the order that a buy-in and a slip take them: a player, then the casino.
        locked = Player.objects.select_for_update(no_key=True)
        player = locked.get(id=player_id) if player_id else Player()
        Casino.objects.select_for_update().get(id=1)
        after = {
            name: new for name, new in self.cleaned_data.items() if new != getattr(player, name)
        }
        if not after:
            return player
        before = {name: getattr(player, name) for name in after} if player_id else {}
        vars(player).update(after)
        if after.keys() != {"is_excluded"}:
            _check_tells_apart(player)
        player.save()
        kind = "player_changed" if player_id else "player_added"
        log_in_office(actor, kind, player=player.id, name=player.name, before=before, after=after)
        return player


def _check_tells_apart(player: Player) -> None:
    others = Player.objects.exclude(id=player.id or 0)
    if not player.card_number:
        if others.filter(name__iexact=player.name).exists():
            raise Refusal(gettext_noop("Another player has this name. Give a card number."))
    elif holder := others.filter(card_number__iexact=player.card_number).first():
        raise Refusal(gettext_noop("{name} has this card number."), name=holder.name)

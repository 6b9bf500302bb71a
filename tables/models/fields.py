import zlib
from typing import TYPE_CHECKING, Any

import msgspec
from django.db import models

from tables.core.message import Message

if TYPE_CHECKING:
    _BigInteger = models.BigIntegerField[int | models.expressions.Combinable, int]
    _Text = models.Field[str, str]
    _Message = models.Field[Any, Any]
else:
    _BigInteger, _Text, _Message = models.BigIntegerField, models.Field, models.Field

#: What a round's record usually has in it. Stored values refer to this text, so never change it.
_USUAL_TEXT = (
    b'"side_bets_per_player":2,"definitions":{"name":"looks_at":"lines":[["dealer_hits_soft_17":'
    b'"flags":["keyed_card"],"side_card_origins":[["implied",["tapped","split","double",'
    b'{"number":,"game":"classic","game":"free_bet","options":{"smallest_chip":"0.50"},'
    b'"script":{"bets":[{"box":1,"amount":1000,"side_bets":{"any_pair":500}},{"box":2,"amount":'
    b'2500}],"cards":["],"side_cards":[],"decisions":["hit","stand","stand"],"insurance":{},'
    b'"insurance_closed":true,"insurance_closed":false,"peek":null,"hole_turned":true,'
    b'"hole_turned":false,"even_money":[],"doubled_for":{}},"owners":{"1":},'
    b'"card_origins":[["scanned",],["scanned",]],"decision_origins":[["keyed",],["keyed",'
)


class MoneyField(_BigInteger):
    """Whole hundredths of the casino's currency."""


class CompressedTextField(_Text):
    """Text that is stored deflated. A damaged value is read as empty, for its reader to report."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_prep_value(self, value: str) -> bytes:
        deflating = zlib.compressobj(wbits=-13, memLevel=5, zdict=_USUAL_TEXT)
        return deflating.compress(value.encode()) + deflating.flush()

    def from_db_value(self, value: bytes, *_context: Any) -> str:
        try:
            return zlib.decompressobj(-13, _USUAL_TEXT).decompress(value).decode()
        except (zlib.error, TypeError, UnicodeError):
            return ""


class MessageField(_Message):
    """A `Message`, as JSON text. It refuses a string."""

    def get_internal_type(self) -> str:
        return "TextField"

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else msgspec.json.encode(self.to_python(value)).decode()

    def from_db_value(self, value: str | None, *_context: Any) -> Message | None:
        return msgspec.json.decode(value, type=Message) if value else None

    def to_python(self, value: Any) -> Message | None:
        return None if value is None else msgspec.convert(value, Message)

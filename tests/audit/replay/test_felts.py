"""A round on a real felt, from the table to the replay, the PDF and the export."""

import json
from io import BytesIO

from django.core.management import call_command
from pypdf import PdfReader

from casino.commands.settle import main as settle
from tests.audit.proof.tampering import check
from tests.dealt_table import DealtTable

FELT = {
    "hole_card": False,
    "charlie": 5,
    "double_for_less": True,
    "side_bets": ["royal_match", "buster", "lucky_ladies"],
}


def test_even_money_a_charlie_a_ratio_and_a_double_for_less_are_all_told(auditor, db, tmp_path):
    table = DealtTable("classic", options=FELT)
    table.bet(1, 10, royal_match="1.50")
    table.bet(2, 10, buster=2)
    table.bet(3, 10, lucky_ladies=1)
    table.deal("AS 2C 5D AD KS 2D 6H")
    table.send("insure", box=1, even_money=True)
    table.deal("next 3C 3D 4C")
    table.send("double", amount="2.50")
    table.deal("9C 5S TS TH next")

    page = auditor.get("/audit/rounds/T1/1").content.decode()
    pdf = PdfReader(BytesIO(auditor.get("/audit/rounds/T1/1.pdf").content)).pages[0].extract_text()
    for told in (
        "even money on box 1",
        "5-card Charlie: win",
        "for 2.50 more",
        "1.50 × 5 ÷ 2 = 3.75, rounded to 4.00",
        "Bust with four cards, 2 to 1",
    ):
        assert told in page
        assert told in " ".join(pdf.split())
    assert "Box 1 took even money" in page
    assert "double for 2.50" in page
    assert table.row.tray == 1_000_000 - (1000 + 400) - (1000 + 400) - (1250 - 100)
    assert check().fault is None

    path = tmp_path / "rounds.jsonl"
    call_command("export", "--output", path)
    line = json.loads(path.read_text())
    assert (line["decisions"], line["boxes"][0]["even_money"]) == ("hit hit hit double:2.50", True)
    assert set(line["rules"]["definitions"]) == set(FELT["side_bets"])
    assert settle([str(path)]) == 0

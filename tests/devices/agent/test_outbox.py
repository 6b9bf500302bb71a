from devices.agent import outbox
from devices.agent.config import Device
from devices.faces import DECK
from devices.readings import CardRead, Gap
from tests.devices.mock_server import until


async def test_only_fifty_readings_are_in_flight(embed_agent, server, shoe):
    server.acknowledges = False
    agent, _ = embed_agent(Device("shoe", "barcode", shoe.port))
    await agent.ready()
    for card in DECK * 2:
        shoe.draw(card)
    await until(lambda: len(server.received) >= 50)
    last_status = server.status
    await until(lambda: server.status is not last_status)
    assert len(server.received) == 50


async def test_when_spool_and_memory_are_both_full_a_gap_marks_the_loss(
    embed_agent, server, shoe, monkeypatch
):
    monkeypatch.setattr(outbox, "MOST_SPOOLED", 1)
    monkeypatch.setattr(outbox, "MOST_UNSPOOLED", 3)
    monkeypatch.setattr(outbox, "RETRY_SECONDS", 0.01)
    server.acknowledges = False
    agent, _ = embed_agent(Device("shoe", "barcode", shoe.port))
    await agent.ready()
    for card in DECK:
        shoe.draw(card)
    await until(lambda: server.status and server.status.fault)

    await server.stop()
    server.acknowledges = True
    await server.start()
    await until(lambda: Gap("spool_full") in server.readings)
    shoe.draw("KD")
    await until(lambda: "KD" in server.cards)
    assert server.readings[1:] == [*map(CardRead, DECK[:3]), Gap("spool_full"), CardRead("KD")]

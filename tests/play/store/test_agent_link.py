"""Readings are stored once, and one agent at a time speaks for a table."""

import time
from uuid import uuid4

import pytest
from django.db.models import F

from devices.readings import CardRead
from tables.models import AgentLease
from tables.play.store import agent_link
from tables.play.store.agent_link import take_reading

pytestmark = pytest.mark.django_db


def scan(table, cards, **how):
    for card in cards.split():
        table.read(CardRead(card), **how)


def test_a_reading_delivered_twice_is_dealt_once(free_bet):
    free_bet.bet(1)
    take_reading("T1", free_bet.agent, free_bet.spool, free_bet.read(CardRead("8S")))
    assert free_bet.view()["prompt"] == "Card to the dealer"


def test_readings_resent_from_further_back_are_dealt_once(free_bet):
    free_bet.bet(1)
    deliveries = [free_bet.read(CardRead(card)) for card in ("8S", "7D", "9H")]
    logged = free_bet.row.log_length
    for delivery in deliveries:
        take_reading("T1", free_bet.agent, free_bet.spool, delivery)
    assert free_bet.row.log_length == logged


def test_a_replaced_agents_first_reading_is_no_repeat(free_bet):
    free_bet.bet(1)
    scan(free_bet, "8S")
    free_bet.spool, free_bet.readings = uuid4(), 0
    scan(free_bet, "7D")
    assert free_bet.view()["prompt"] == "Card to box 1"


def test_a_second_agent_is_refused_while_the_first_is_linked(free_bet):
    first = uuid4()
    agent_link.link_agent("T1", free_bet.agent, free_bet.spool, first)
    with pytest.raises(agent_link.AnotherAgent):
        agent_link.link_agent("T1", free_bet.agent, uuid4(), uuid4())
    agent_link.unlink_agent("T1", first)
    assert agent_link.link_agent("T1", free_bet.agent, uuid4(), uuid4()).state.hardware.is_linked


def test_a_renewed_lease_stands_unless_its_spool_has_connected_again(free_bet, classic):
    old, new, other = uuid4(), uuid4(), uuid4()
    agent_link.link_agent("T1", free_bet.agent, free_bet.spool, old)
    agent_link.link_agent("T1", free_bet.agent, free_bet.spool, new)
    agent_link.link_agent("T2", classic.agent, classic.spool, other)
    AgentLease.objects.update(heard_at=F("heard_at") - 2 * agent_link.LEASE)

    assert agent_link.renew_leases([old, other]) == {other: True}
    agent_link.expire_silent_links()
    assert list(AgentLease.objects.exclude(connection=None).values_list("table")) == [("T2",)]


def test_the_console_says_when_the_link_is_down_and_a_backlog_is_dealt(free_bet):
    connection = uuid4()
    agent_link.link_agent("T1", free_bet.agent, free_bet.spool, connection)
    free_bet.bet(1)
    scan(free_bet, "TS 7D 2H")
    agent_link.unlink_agent("T1", connection)
    assert "link" in free_bet.view()["console"]["device_trouble"][0]
    scan(free_bet, "3C", late_since=time.time())
    free_bet.send("answer", answer="hit")
    assert free_bet.hands() == ["TS 2H 3C"]

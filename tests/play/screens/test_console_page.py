from tables.models import Staff


def sign_in(client, username):
    client.force_login(Staff.objects.get(username=username))


def test_only_a_dealer_opens_the_console_or_its_round(client, classic):
    addresses = ["/tables/T2/dealer", "/tables/T2/dealer/round"]
    assert [client.get(address).status_code for address in addresses] == [302, 302]
    sign_in(client, "auditor")
    assert [client.get(address).status_code for address in addresses] == [403, 403]
    sign_in(client, "dealer")
    assert [client.get(address).status_code for address in addresses] == [200, 200]
    assert client.get("/tables/T9/dealer").status_code == 404


def test_the_round_to_put_right_keeps_the_hole_card_down_until_it_is_turned(client, classic):
    def cards():
        latest = client.get("/tables/T2/dealer/round").json()
        return [card["value"] for card in latest["script"]["cards"]]

    sign_in(client, "dealer")
    classic.bet(1, 10)
    classic.deal("TS 7D 9S KC stand")
    assert cards() == ["TS", "7D", "9S", None]
    classic.deal("next next")
    assert cards() == ["TS", "7D", "9S", "KC"]

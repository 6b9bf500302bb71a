from tables.models import Staff


def sign_in(client, username):
    client.force_login(Staff.objects.get(username=username))


def test_only_a_dealer_opens_the_console_or_its_round(client, classic):
    def statuses():
        editor = client.post("/tables/T2/dealer/editor", {}, content_type="application/json")
        return [client.get("/tables/T2/dealer").status_code, editor.status_code]

    assert statuses() == [302, 302]
    sign_in(client, "auditor")
    assert statuses() == [403, 403]
    sign_in(client, "dealer")
    assert statuses() == [200, 200]
    assert client.get("/tables/T9/dealer").status_code == 404


def test_the_round_to_put_right_keeps_the_hole_card_down_until_it_is_turned(client, classic):
    def cards():
        answer = client.post("/tables/T2/dealer/editor", {}, content_type="application/json")
        return answer.json()["shown"]["felt"]["dealer"]["cards"]

    sign_in(client, "dealer")
    classic.bet(1, 10)
    classic.deal("TS 7D 9S KC stand")
    assert cards() == ["7D"]
    classic.deal("next next")
    assert cards() == ["7D", "KC"]

from ipaddress import ip_network

import pytest

from casino.server.proxy import as_the_client_sent_it, socket_is_for_this_site


@pytest.fixture(autouse=True)
def _behind_a_proxy(settings):
    settings.PROXIES = [ip_network("10.0.0.0/30")]
    settings.ALLOWED_HOSTS = ["cutcard.example"]


def scope(peer="10.0.0.1", type_="http", **headers):
    named = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return {"type": type_, "scheme": "http", "client": [peer, 1], "headers": named}


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("2001:db8::7", "2001:db8::7"),
        ("198.51.100.1, 192.0.2.7", "192.0.2.7"),
        ("198.51.100.1, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
        ("198.51.100.1, unknown", "10.0.0.1"),
        ("", "10.0.0.1"),
    ],
)
def test_the_client_is_the_last_address_that_is_not_a_proxy(forwarded, client):
    assert as_the_client_sent_it(scope(x_forwarded_for=forwarded))["client"][0] == client


def test_only_a_named_proxy_is_believed(settings):
    claims = {"x_forwarded_for": "192.0.2.7", "x_forwarded_proto": "https"}
    assert as_the_client_sent_it(scope(**claims))["scheme"] == "https"

    stranger = scope("10.0.0.9", **claims)
    assert as_the_client_sent_it(stranger) == stranger
    settings.PROXIES = []
    assert as_the_client_sent_it(scope(**claims)) == scope(**claims)


@pytest.mark.parametrize(
    ("host", "scheme", "origin", "is_let_in"),
    [
        ("cutcard.example:8443", "https", "https://cutcard.example:8443", True),
        ("cutcard.example", "https", "", True),
        ("cutcard.example", "https", "http://cutcard.example", False),
        ("cutcard.example", "http", "", False),
        ("other.example", "https", "https://other.example", False),
        ("", "https", "", False),
    ],
)
def test_a_socket_needs_this_sites_name_and_tls(host, scheme, origin, is_let_in):
    asked = scope(type_="websocket", host=host, origin=origin, x_forwarded_proto=scheme)

    assert socket_is_for_this_site(as_the_client_sent_it(asked)) == is_let_in

"""The files in deploy/, run for real: two servers, a worker and beat, behind nginx with TLS."""

import json
import re
import subprocess
import sys
from http.client import HTTPConnection, HTTPSConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

import psycopg
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from devices.simulator import SimulatedDevice
from tests.faults.floor.cluster import Cluster
from tests.running_casino import PATIENCE_SECONDS, RunningCasino, eventually, free_port
from tests.services import DEPLOY, Nginx, program

PASSWORD = "a long pass phrase"
METRICS = {"Authorization": "Bearer metrics-secret"}
#: Loopback too, but not the address from which the proxy connects.
SCREENS_ADDRESS = "127.0.0.7"
COMPOSE = yaml.safe_load((DEPLOY / "compose.yaml").read_text())
DOCKERS_UPSTREAM = re.search(
    r"upstream .*?}", COMPOSE["configs"]["nginx"]["content"].replace("$$", "$"), re.DOTALL
)[0]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    shipped = dict(re.findall(r"^(\w+)=(.*)", (DEPLOY / "cutcard.env").read_text(), re.MULTILINE))
    del shipped["CUTCARD_DATA_DIR"]
    folder = tmp_path_factory.mktemp("deployed")
    with Cluster(folder, tables=2, CUTCARD_METRICS_TOKEN="metrics-secret", **shipped) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def nginx(cluster):
    with Nginx(server.port for server in cluster.servers) as nginx:
        yield nginx


def ask(connection, path, headers=None, body=None):
    connection.request("POST" if body else "GET", path, body, headers or {})
    answer = connection.getresponse()
    answer.text = answer.read().decode()
    connection.close()
    return answer


def through(nginx):
    source = (SCREENS_ADDRESS, 0)
    return HTTPSConnection("localhost", nginx.port, context=nginx.tls, source_address=source)


def direct(server):
    return HTTPConnection("127.0.0.1", server.port, source_address=(SCREENS_ADDRESS, 0))


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def open_socket(nginx, path, headers, origin=None):
    address = f"wss://localhost:{nginx.port}{path}"
    return connect(address, ssl=nginx.tls, additional_headers=headers, origin=origin, proxy=None)


def sign_in(nginx, username, origin):
    form = ask(through(nginx), "/sign-in")
    csrf = SimpleCookie(form.getheader("Set-Cookie"))["csrftoken"]
    assert csrf["secure"]
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"csrftoken={csrf.value}",
        "Origin": origin,
        "X-Forwarded-For": "192.0.2.7",
    }
    fields = {"username": username, "password": PASSWORD, "csrfmiddlewaretoken": csrf.value}
    return ask(through(nginx), "/sign-in", headers, urlencode(fields))


def figures(server):
    families = text_string_to_metric_families(ask(direct(server), "/metrics", METRICS).text)
    samples = (sample for family in families for sample in family.samples)
    return {(sample.name, *sample.labels.values()): sample.value for sample in samples}


def test_djangos_deployment_check_is_clean(cluster):
    done = cluster.beat.run("check", "--deploy", "--fail-level", "DEBUG")

    assert "no issues (0 silenced)" in done.stdout, done.stderr


def test_all_is_ready_and_served_over_tls_alone(cluster, nginx):
    whole = {"database": True, "redis": True, "jobs": True}
    eventually(lambda: json.loads(ask(through(nginx), "/ready").text) == whole)

    styles = ask(through(nginx), "/static/css/base.css")
    assert styles.status == 200
    assert "max-age=31536000" in styles.getheader("Strict-Transport-Security")
    plain = ask(HTTPConnection("localhost", nginx.plain_port), "/sign-in")
    assert plain.getheader("Location") == "https://localhost/sign-in"
    claimed = ask(direct(cluster.servers[0]), "/sign-in", {"X-Forwarded-Proto": "https"})
    assert claimed.status == 301
    assert ask(through(nginx), "/sign-in", {"Host": "other.example"}).status == 400
    eventually(lambda: "add 'other.example' to CUTCARD_HOSTS" in cluster.logs())


def servers_for(nginx, *paths):
    for path in paths * 15:
        ask(through(nginx), path)

    def served():
        lines = map(json.loads, nginx.access_log.read_text().splitlines())
        return [line["server"] for line in lines if line["path"] in paths]

    eventually(lambda: len(served()) == len(paths) * 15)
    return set(served())


@pytest.mark.parametrize("upstream", [None, DOCKERS_UPSTREAM], ids=["systemd", "docker"])
def test_a_tables_requests_share_a_server_and_the_rest_are_spread(cluster, upstream):
    own = "/api/tables/Z9", "/api/tables/Z9/commands", "/ws/tables/Z9"
    with Nginx((server.port for server in cluster.servers), upstream) as nginx:
        assert len(servers_for(nginx, *own)) == 1
        assert len(servers_for(nginx, "/nowhere", "/elsewhere")) == 2


def test_docker_passes_every_setting_on():
    shared = COMPOSE["x-cutcard"]

    assert shared["env_file"] == ".env"
    # PGPASSWORD is made from another setting.
    fixed = [name for name, value in shared["environment"].items() if f"${{{name}:" not in value]
    assert fixed == ["PGPASSWORD"]


def test_nginx_logs_that_the_servers_are_down_and_no_name():
    with Nginx([free_port(), free_port()]) as nginx:
        search = "/pit/players/?find=Quill"
        assert ask(through(nginx), "/ready").status == 502
        assert ask(through(nginx), search).status == 502
        assert ask(through(nginx), "/pit/", {"Referer": nginx.url + search}).status == 502
        eventually(lambda: '"server_status":"502, 502"' in nginx.access_log.read_text())

        assert "Connection refused" in (nginx.folder / "error.log").read_text()
        assert "Quill" not in "".join(path.read_text() for path in nginx.folder.glob("*log"))


def test_signing_in_and_sockets_work_from_this_site_alone(cluster, nginx):
    assert cluster.beat.run("add_administrator", "ada", input=PASSWORD).returncode == 0
    cluster.beat.shell(
        f"pit = Staff.objects.get(username='pit'); pit.set_password({PASSWORD!r}); pit.save()"
    )
    assert sign_in(nginx, "pit", "https://other.example").status == 403

    signed_in = sign_in(nginx, "pit", nginx.url)

    cookies = SimpleCookie("; ".join(signed_in.headers.get_all("Set-Cookie")))
    assert cookies["sessionid"]["secure"]
    session = {"Cookie": f"sessionid={cookies['sessionid'].value}"}
    with open_socket(nginx, "/ws/tables/T1", session, nginx.url) as screen:
        assert json.loads(screen.recv(PATIENCE_SECONDS))["view"]["table"] == "T1"
    for path, origin in (
        ("/ws/tables/T1", "https://other.example"),
        ("/ws/tables/T1", nginx.url.replace("https", "http")),
        ("/ws/nowhere", nginx.url),
    ):
        with pytest.raises(InvalidStatus, match="403"), open_socket(nginx, path, session, origin):
            pass
    with psycopg.connect(cluster.database_url) as database:
        logged = database.execute("SELECT text FROM tables_event WHERE kind = 'signed_in'")
        assert SCREENS_ADDRESS in logged.fetchone()[0]


def test_a_card_goes_from_an_agent_to_screens_that_share_a_server(cluster, nginx):
    tokens, commands = cluster.tables["T2"], "/api/tables/T2/commands"
    for number, command in enumerate(
        ({"type": "buy_in", "amount": 50}, {"type": "bet", "bet": 10})
    ):
        body = json.dumps({"id": f"{number:032}", "box": 1, **command})
        assert ask(through(nginx), commands, bearer(tokens["dealer"]), body).status == 200

    with (
        open_socket(nginx, "/ws/tables/T2", bearer(tokens["seat"])) as one,
        open_socket(nginx, "/ws/tables/T2", bearer(tokens["seat"])) as other,
        SimulatedDevice("barcode") as shoe,
    ):
        options = ("--ca-file", nginx.certificate, "--shoe", f"barcode:{shoe.port}")
        agent = ("agent", "--server", nginx.url, *options)
        cluster.beat.start(*agent, says="ready", CUTCARD_TOKEN=tokens["agent"])
        shoe.draw("7D")

        for screen in (one, other):
            while '"7D"' not in screen.recv(PATIENCE_SECONDS):
                pass
        seats = [figures(server).get(("cutcard_sockets", "seat"), 0) for server in cluster.servers]
        assert sorted(seats) == [0, 2]


def test_metrics_need_their_own_token_and_never_pass_the_proxy(cluster, nginx):
    server = cluster.servers[0]

    assert ask(direct(server), "/metrics").status == 403
    assert ask(direct(server), "/metrics", bearer(cluster.tables["T1"]["pit"])).status == 403
    assert ask(through(nginx), "/metrics", METRICS).status == 404
    now = figures(server)
    assert now["cutcard_database_up",] == now["cutcard_redis_up",] == 1
    assert now["cutcard_open_tables",] == 2
    assert now["cutcard_http_answers_total", "403"] >= 2


def test_the_proxy_goes_round_a_dead_server(cluster, nginx):
    cluster.servers[1].kill()

    token = bearer(cluster.tables["T1"]["dealer"])
    assert {ask(through(nginx), "/api/tables/T1", token).status for _ in range(6)} == {200}


def test_every_log_line_is_json_with_no_secret(cluster, nginx):
    ask(through(nginx), "/pair?code=secret-code")
    eventually(lambda: "/pair" in nginx.access_log.read_text())

    logs = [nginx.access_log, *cluster.folder.glob("*/[swb]*.log")]
    text = "".join(log.read_text() for log in logs)
    assert all("time" in json.loads(line) for line in text.splitlines())
    assert not re.search(f"cc_|secret|{PASSWORD}|7D|Traceback", text)


def test_options_in_the_databases_address_add_to_cutcards_own(cluster, tmp_path):
    address = f"{cluster.database_url}?options=-c%20work_mem%3D8MB"
    show = "SELECT current_setting('work_mem'), current_setting('lock_timeout')"
    code = f"from django.db import connection as c; print(*c.cursor().execute({show!r}))"

    assert RunningCasino(tmp_path, DATABASE_URL=address).shell(code) == "('8MB', '2s')\n"


@pytest.mark.parametrize("unit", ["server@", "worker", "beat"])
def test_no_unit_keeps_libpq_from_tls_or_seals_from_their_folder(unit):
    settings = (DEPLOY / f"systemd/cutcard-{unit}.service").read_text().splitlines()

    assert {"ProtectHome=tmpfs", "ProtectSystem=full"} <= set(settings)


def test_systemd_finds_no_fault_in_the_units(tmp_path):
    installed = str(Path(sys.executable).with_name("cutcard"))
    for unit in DEPLOY.glob("*/*.service"):
        text = unit.read_text().replace("/opt/cutcard/bin/cutcard", installed)
        (tmp_path / unit.name).write_text(text)

    command = [program("systemd-analyze", "systemd"), "verify", *tmp_path.iterdir()]
    done = subprocess.run(command, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    assert "cutcard" not in done.stderr

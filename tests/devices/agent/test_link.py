import asyncio
import ipaddress
import re
import ssl
import subprocess
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from devices.agent import link
from devices.agent.agent import Agent
from devices.agent.config import AgentConfig, AgentError, Device, tls_context
from tests.devices.mock_server import TOKEN, until
from tests.services import program


def certificate(name, key, authority_key, *extensions):
    now = datetime.now(UTC)
    builder = x509.CertificateBuilder(
        issuer_name=x509.Name.from_rfc4514_string("CN=Casino"),
        subject_name=x509.Name.from_rfc4514_string(f"CN={name}"),
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=now - timedelta(days=1),
        not_valid_after=now + timedelta(days=1),
    )
    identifiers = (
        x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
        x509.AuthorityKeyIdentifier.from_issuer_public_key(authority_key.public_key()),
    )
    for extension in (*identifiers, *extensions):
        builder = builder.add_extension(extension, isinstance(extension, x509.BasicConstraints))
    return builder.sign(authority_key, hashes.SHA256()).public_bytes(Encoding.PEM)


@pytest.fixture
async def casino_authority(server, tmp_path):
    """Moves the server behind TLS, and gives the file of the authority that signed for it."""
    authority_key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    signs_certificates = x509.KeyUsage(*[False] * 5, True, *[False] * 3)
    is_authority = x509.BasicConstraints(ca=True, path_length=None)
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    (tmp_path / "ca.pem").write_bytes(
        certificate("Casino", authority_key, authority_key, is_authority, signs_certificates)
    )
    (tmp_path / "server.pem").write_bytes(
        certificate("Cutcard", key, authority_key, loopback)
        + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    await server.stop()
    server.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.tls.load_cert_chain(tmp_path / "server.pem")
    await server.start()
    return tmp_path / "ca.pem"


async def test_tls_needs_and_works_with_the_casinos_own_authority(
    casino_authority, start_agent, server, shoe
):
    agent = await start_agent()
    await agent.says("certificate verify failed")
    assert server.hellos == []
    await agent.stop()

    await start_agent("--ca-file", casino_authority)
    shoe.draw("AS")
    await until(lambda: server.cards == ["AS"])


async def test_an_authority_that_python_3_13_refuses_is_made_good_by_the_advice(
    server, shoe, tmp_path, monkeypatch, caplog
):
    def openssl(arguments):
        command = [program("openssl", "OpenSSL"), *arguments.split()]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    def strictly(ca_file):
        context = tls_context(ca_file)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    async def run_agent_until(condition):
        config = AgentConfig(
            server=server.url,
            token=TOKEN,
            devices=(Device("shoe", "barcode", shoe.port),),
            spool=tmp_path / "spool",
            ca_file=tmp_path / "ca.pem",
        )
        running = asyncio.create_task(Agent(config).run())
        await until(condition)
        running.cancel()
        await asyncio.wait([running])

    monkeypatch.setattr(link, "tls_context", strictly)
    new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    openssl(f"{new} -keyout ca-key.pem -out ca.pem -subj /CN=Casino")
    openssl(
        f"{new} -CA ca.pem -CAkey ca-key.pem -keyout key.pem -out certificate.pem -subj /CN=pit "
        "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    )
    await server.stop()
    server.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.tls.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    await server.start()

    await run_agent_until(lambda: "key usage" in caplog.text)
    openssl(re.search("`openssl (.*?)`", caplog.text)[1])
    await run_agent_until(lambda: server.hellos)


async def test_a_link_that_goes_silent_is_opened_again(embed_agent, server, shoe, monkeypatch):
    monkeypatch.setattr(link, "SILENCE_SECONDS", 0.3)
    server.is_mute = True
    agent, _ = embed_agent(Device("shoe", "barcode", shoe.port))
    await agent.ready()
    shoe.draw("AS")
    await until(lambda: server.hellos[-1].spooled == 2)
    server.is_mute = False
    await until(lambda: server.cards == ["AS"])


async def test_a_replacement_waits_for_the_old_agent_to_be_missed(embed_agent, server, shoe):
    server.has_another_agent = True
    embed_agent(Device("shoe", "barcode", shoe.port))
    await until(lambda: len(server.hellos) > 1)
    shoe.draw("AS")
    server.has_another_agent = False
    await until(lambda: server.cards == ["AS"])


async def test_a_second_agent_for_a_table_gives_up(embed_agent, server, shoe, monkeypatch):
    monkeypatch.setattr(link, "WAIT_FOR_OTHER_AGENT_SECONDS", 0.2)
    server.has_another_agent = True
    _, running = embed_agent(Device("shoe", "barcode", shoe.port))
    with pytest.raises(AgentError, match="Another agent serves this table"):
        await running

"""The host's Share screen, on a machine whose networks are made up and all on loopback."""

import gc
import weakref

import pytest

from scorekeeper.platforms.desktop import sessions
from scorekeeper.platforms.desktop.listener import Listener, open_port
from scorekeeper.platforms.desktop.sharing import hosting
from scorekeeper.platforms.desktop.site import OwnSite
from scorekeeper.play.sharing import Network
from scorekeeper.play.store import AsyncStore
from scorekeeper.ui.app import start
from scorekeeper.ui.shell.host import Host
from tests.matches import match_from
from tests.remote import Remote
from tests.serving import wait_until


@pytest.fixture
def networks(table, monkeypatch):
    table.on_loop(table.hosting.stop)
    found = []
    monkeypatch.setattr(hosting, "own_networks", lambda: found)
    table.hosting = hosting.Hosting(table.store, None, usual_port=0)
    return found


@pytest.fixture
def open_host(table):
    """Opens the host's own app on a match."""
    port = open_port("127.0.0.1", 0)
    number = port.getsockname()[1]
    site = OwnSite(number, lambda page: start(page, Host(AsyncStore(table.store), table.hosting)))
    listener = table.on_loop(lambda: Listener(site, port, max_message=9999, max_connections=None))
    yield lambda match_id: Remote(f"http://127.0.0.1:{number}/match/{match_id}")
    table.on_loop(listener.close)


def test_with_several_networks_nothing_is_shared_until_the_host_chooses(table, networks, open_host):
    networks += [Network("127.0.0.2", "Cable"), Network("127.0.0.1", "Wi-Fi")]
    host = open_host(table.id)
    host.tap("Share table")
    host.sees("Which network are the phones on?")
    assert table.links is None
    host.tap("127.0.0.1 · Wi-Fi")
    wait_until(lambda: host.selected() == ["127.0.0.1 · Wi-Fi"])
    host.tap("Share table")
    host.sees("http://127.0.0.1:")


def test_with_no_network_the_host_is_told(table, networks, open_host):
    host = open_host(table.id)
    host.tap("Share table")
    host.sees("This computer is on no network.")


def test_an_address_that_has_gone_is_named(table, networks, open_host, monkeypatch):
    def refuse(_address, _port):
        raise OSError("Cannot assign requested address")

    networks.append(Network("127.0.0.1"))
    monkeypatch.setattr(hosting, "open_port", refuse)
    host = open_host(table.id)
    host.tap("Share table")
    host.sees("Cannot share on 127.0.0.1")
    assert table.links is None


def test_the_host_sees_who_is_connected_and_frees_a_seat(table, open_host):
    ann, host = table.seated("Ann"), open_host(table.id)
    host.tap("Share table")
    host.sees("Ann: Connected")
    ann.close()
    host.sees("Ann: Not connected")
    host.tap("Free the seat of Ann")
    host.sees("Ann: No phone yet")


def test_guests_follow_to_another_match_only_when_the_host_brings_them(table, open_host):
    ann = table.seated("Ann")
    host = open_host(table.store.start(match_from("Dee Ann", "skyjo")).id)
    host.tap("Share table")
    host.sees("Another match is being shared.")
    assert "Dee" not in ann.text
    host.tap("Bring its guests to this match")
    ann.sees("Change sign")
    ann.tap("4", "Change sign", "Save score")
    ann.sees("Your score for round 1: −4")


def test_sessions_that_have_ended_are_let_go(table, open_host, monkeypatch):
    alive = weakref.WeakSet()

    class Counted(sessions.Session):
        def __init__(self, connection):
            super().__init__(connection)
            alive.add(self)

    monkeypatch.setattr(sessions, "Session", Counted)
    monkeypatch.setattr(sessions, "RESUME_SECONDS", 0)
    ann, host = table.seated("Ann"), open_host(table.id)
    host.sees("Enter round")
    ann.tap("5")
    ann.sees("Round 1: 5,")
    assert len(alive) == 2
    ann.close()
    host.close()
    wait_until(lambda: gc.collect() is not None and not alive, 20)

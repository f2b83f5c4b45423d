import gzip
import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from scorekeeper.platforms.desktop.sharing import shared_match as table_module
from scorekeeper.platforms.desktop.sharing import site
from scorekeeper.platforms.desktop.sharing.invitation import load_invitation
from tests.matches import match_from
from tests.remote import SET_PROPERTIES, Remote, cookie_from, fetch
from tests.serving import wait_until


def assert_refused(table, cookie):
    for path in ("/", "/watch", "/flutter_bootstrap.js", "/icons/bull.svg", "/nothing"):
        assert fetch(table.site + path, Cookie=cookie).status == 403
    with pytest.raises(InvalidStatus, match="403"):
        Remote(table.site, cookie=cookie)


def test_a_code_has_128_bits_and_is_swapped_for_an_http_only_cookie(table):
    code = table.links.play_link.rpartition("/")[2]
    assert len(bytes.fromhex(code)) >= 16
    answer = fetch(table.links.play_link)
    assert (answer.status, answer.headers["Location"]) == (303, "/")
    cookie = answer.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and code not in cookie
    assert fetch(table.site, Cookie=cookie.split(";")[0]).status == 200


@pytest.mark.parametrize("cookie", ["", "scorekeeper_guest=", "scorekeeper_guest=a.play.é"])
def test_without_a_code_or_cookie_everything_is_refused(table, cookie):
    assert_refused(table, cookie)


@pytest.mark.parametrize("code", ["0" * 32, "%C3%A9", "%ff%00", "a/b"])
def test_a_wrong_code_is_refused(table, code):
    answer = fetch(f"{table.site}/join/{code}")
    assert answer.status == 403 and "Set-Cookie" not in answer.headers


def test_a_watcher_cannot_promote_their_cookie_or_link(table):
    cookie = cookie_from(table.links.watch_link)
    assert_refused(table, cookie.replace(".watch.", ".play."))
    assert ".watch." in cookie_from(table.links.watch_link.replace("/watch/", "/join/"))


def test_a_player_who_opens_the_watch_link_keeps_their_seat(table):
    ann = table.seated("Ann")
    assert cookie_from(table.links.watch_link, Cookie=ann.cookie) == ann.cookie


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null", None])
def test_a_foreign_origin_is_refused_even_with_a_cookie(table, origin):
    cookie = cookie_from(table.links.play_link)
    with pytest.raises(InvalidStatus, match="403"):
        Remote(table.site, cookie=cookie, origin=origin)
    if origin:
        assert fetch(table.site, Cookie=cookie, Origin=origin).status == 403


def test_a_foreign_host_is_refused_even_with_the_code(table):
    assert fetch(table.links.play_link, Host="evil.example").status == 403


def test_a_new_code_cuts_off_guests_and_revokes_links_and_cookies(table):
    ann, old = table.seated("Ann"), table.links
    table.on_loop(table.hosting.renew_codes)
    wait_until(lambda: ann.closed)
    assert_refused(table, ann.cookie)
    assert fetch(old.play_link).status == fetch(old.watch_link).status == 403
    table.seated("Ann")


def test_stopping_cuts_off_guests_and_the_old_code_never_returns(table):
    ann, old = table.seated("Ann"), table.links.play_link
    table.on_loop(table.hosting.stop)
    wait_until(lambda: ann.closed)
    table.restart()
    table.share()
    assert fetch(table.site + old[old.index("/join/") :]).status == 403
    assert_refused(table, ann.cookie)


def test_sharing_another_match_does_not_let_the_old_guests_in(table):
    ann = table.seated("Ann")
    table.id = table.store.start(match_from("Ann Dee")).id
    table.share()
    wait_until(lambda: ann.closed)
    assert_refused(table, ann.cookie)


def test_guests_have_no_route_to_anything_but_their_match(table):
    other = table.store.start(match_from("Secret Hidden")).id
    cookie = cookie_from(table.links.play_link)
    files = ("/sharing.json", f"/matches/{other}.json", "/fonts/../../pyproject.toml")
    screens = ("/history", "/settings", f"/match/{other}")
    for path in (*files, *screens):
        assert fetch(table.site + path, Cookie=cookie).status == 404
    for route in screens:
        phone = table.phone(cookie, route)
        phone.sees("Who are you?")
        assert "Secret" not in phone.text


def test_a_guest_cannot_resume_the_session_of_another(table):
    ann = table.seated("Ann")
    ann.close()
    wait_until(lambda: table.links.connected == 0)
    stranger = table.phone(resume=ann.session_id)
    stranger.sees("Who are you?")
    assert stranger.session_id != ann.session_id


def test_a_guest_cannot_set_the_properties_of_a_control(table):
    phone = table.phone()
    bob = phone.button("Bob")
    phone.send(SET_PROPERTIES, id=bob, props={"on_click": None, "_parent": None})
    phone.click(bob)
    phone.sees("Save score")


def test_after_ten_wrong_codes_an_address_must_wait_but_guests_stay(table, monkeypatch):
    cookie = cookie_from(table.links.play_link)
    assert [fetch(f"{table.site}/join/{n}").status for n in range(11)] == [403] * 10 + [429]
    assert fetch(table.links.play_link).status == 429
    assert fetch(table.site, Cookie=cookie).status == 200
    monkeypatch.setattr(site, "WRONG_CODE_SECONDS", 0)
    assert fetch(table.links.play_link).status == 303


def test_the_31st_guest_is_refused_until_a_place_is_free(table, monkeypatch):
    cookies = [cookie_from(table.links.play_link) for _guest in range(30)]
    refusal = fetch(table.links.watch_link)
    assert refusal.status == 503 and b"30 guests" in refusal.body
    assert fetch(table.links.play_link, Cookie=cookies[0]).status == 303
    monkeypatch.setattr(table_module, "PLACE_SECONDS", 0)
    assert fetch(table.links.play_link).status == 303


def test_a_phone_that_opens_a_fourth_connection_loses_its_oldest(table):
    first = table.phone()
    others = [table.phone(first.cookie) for _tab in range(3)]
    wait_until(lambda: first.closed)
    assert not any(phone.closed for phone in others)


@pytest.mark.parametrize("packet", [b"\x01" * 20_000, b"\x00\xc1", b"\x00\x92\x63\x80", "text"])
def test_a_message_that_is_too_large_or_garbled_ends_only_that_connection(table, packet):
    ann, bob = table.seated("Ann"), table.seated("Bob")
    bob.socket.send(packet)
    wait_until(lambda: bob.closed)
    ann.tap("7", "Save score")
    ann.sees("Your score for round 1: 7")


def test_files_are_compressed_and_a_return_fetches_none_again(table):
    asking = {"Cookie": cookie_from(table.links.play_link), "Accept_Encoding": "gzip"}
    page = fetch(table.site, **asking)
    assert fetch(table.site, If_None_Match=page.headers["ETag"], **asking).status == 304
    folder = re.search(r'"entrypointBaseUrl": "(.*?)"', gzip.decompress(page.body).decode())[1]
    client = fetch(f"{table.site}{folder}main.dart.wasm", **asking)
    assert gzip.decompress(client.body).startswith(b"\0asm")
    assert "immutable" in client.headers["Cache-Control"]


@pytest.mark.parametrize(
    "damage", [{"format": 2}, {"port": "80"}, {"play_code": ""}, {"seats": []}, {"extra": 1}]
)
def test_a_damaged_invitation_is_not_resumed(table, damage):
    folder = table.store.folder
    assert load_invitation(folder)
    sound = json.loads(folder.read("sharing.json"))
    folder.write("sharing.json", json.dumps(sound | damage).encode())
    assert load_invitation(folder) is None

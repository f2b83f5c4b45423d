"""The pages of nights and seasons, followed over their websocket, and tonight for guests."""

import asyncio
import io
from dataclasses import replace
from types import SimpleNamespace

import flet as ft
import pytest
from PIL import Image

from scorekeeper.app.shell.studio import Sitting
from scorekeeper.history.store import open_store
from scorekeeper.ranking.seasons import Season
from tests.matches import match_from
from tests.remote import Remote, cookie_from
from tests.serving import wait_until


@pytest.fixture
def store(tmp_path):
    return open_store(tmp_path / "data")


def test_a_correction_flows_into_the_night_and_deleting_a_season_keeps_its_matches(
    store, serve_app
):
    season = store.calendar.save_season(Season(name="Autumn"))
    store.add(replace(match_from("Ann Bo Cy\n 0 70 9"), date="2025-10-03T20:00:00"))
    store.start(match_from("Ann Cy\n 70 70"))
    match = store.start(match_from("Ann Bo Cy\n 5 70 9"))
    url = serve_app(store)
    watcher = Remote(f"{url}/night")
    watcher.sees("Ann leads")
    app = Remote(f"{url}/match/{match.id}/fix-1-2")
    app.tap("1", "Save")
    app.sees("Tonight · Cy leads")
    watcher.sees("Cy leads")
    watcher.tap("More", "Season standings")
    watcher.sees("Ann and Cy share the lead")
    watcher.tap("More", "Delete season")
    watcher.sees("Autumn is deleted. Its matches stay.")
    assert (store.calendar.seasons(), len(store.summaries())) == ((), 3)
    watcher.tap("Undo")
    assert wait_until(store.calendar.seasons)[0].id == season.id
    for route, said in ("/night/soon", "“soon” is not a date"), ("/standings/x", "called “x”"):
        lost = Remote(url + route)
        lost.sees(said)
        lost.close()
    for each in app, watcher:
        each.close()


def test_home_counts_those_whom_tonights_card_leaves_out(store, serve_app):
    for table in "ABCDEF", "GHIJKL":
        store.start(match_from(" ".join(table) + "\n 0 1 2 3 4 70"))
    url = serve_app(store)
    app = Remote(url)
    app.sees("2 more")
    app.close()


def test_guests_and_the_big_screen_follow_tonight(table):
    ann = table.seated("Ann")
    watcher = table.phone(cookie_from(table.links.watch_link), "/watch")
    table.host_adds(0, 70, 9)
    ann.sees("Ann wins")
    assert "Tonight" not in ann.text
    table.bring_guests_to(match_from("Ann Bob Cy"))
    ann.sees("No rounds yet")
    assert "Tonight" not in ann.text
    other = table.store.start(match_from("Cy <i>Di\n 0 70"))
    watcher.sees("Tonight 1. Cy 15 2. Ann 10")
    assert "<i>" not in watcher.parts["night_strip"]
    table.host_adds(70, 0, 9)
    ann.sees("Tonight Place points 1. Cy 20 2. Ann 10 2. Bob 10")
    table.store.delete(other.id)
    watcher.sees("Tonight 1. Ann 10 1. Bob 10 3. Cy 10")


def test_a_picture_that_was_cropped_to_the_screen_is_taken_again():
    def png(size):
        Image.new("RGB", size).save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    class Camera:
        async def capture(self, _pixel_ratio):
            return takes.pop(0)

    takes = [png((390, 844)), png((1080, 844)), whole := png((1080, 1201))]
    sitting, camera = Sitting(ft.Container), Camera()
    sitting.camera.current = camera
    sitting.measured(SimpleNamespace(width=540, height=600.3))
    assert asyncio.run(sitting.capture(2)) == whole

"""The pictures of a match and of standings, in the served app and in the phone app."""

import io

import pytest
from PIL import Image, ImageColor

from scorekeeper.app.kit import theme
from scorekeeper.app.parts.podium import MEDALS
from tests.matches import match_from
from tests.remote import pdf_text


def check_picture(png):
    """It has the band with its words, and the three steps of the podium."""
    picture = Image.open(io.BytesIO(png))
    assert (picture.format, picture.width) == ("PNG", 1080)
    counts = {colour: n for n, colour in picture.convert("RGB").getcolors(1 << 24)}
    for colour in (*MEDALS.values(), theme.PALETTE["primary"][0]):
        assert counts.get(ImageColor.getrgb(colour), 0) > 10_000
    assert counts[255, 255, 255] > 3_000


def share_match_and_night(app):
    """From the end of tonight's second match."""
    app.sees("Cy wins", "Tonight · Cy leads")
    match = app.download("Share picture")
    app.tap_row("Tonight")
    app.sees("1. Cy: Points 15, Wins 1", "2. Ann: Points 10", "3. Bo: Points 5")
    night = app.download("Share picture")
    assert night != match
    check_picture(match)
    check_picture(night)


@pytest.mark.drawn(still=True)
def test_the_served_app_draws_a_match_a_night_and_a_player(open_app, store):
    store.start(match_from("Ann Bo Cy\n0 70 9"))
    second = store.start(match_from("Ann Bo Cy\n70 9 0"))
    app = open_app(f"/match/{second.id}")
    share_match_and_night(app)
    app.visit(f"/stats/{store.roster().named('Cy').id}")
    assert app.download("Share picture").startswith(b"\x89PNG")


@pytest.mark.drawn(still=True)
@pytest.mark.usefixtures("visited")
def test_two_matches_make_a_night_in_the_phone_app(phone, site):
    app = phone.start().open(site.url)
    app.start_match(["Ann", "Bo", "Cy"])
    app.play_round([0, 70, 9])
    app.sees("Ann wins")
    app.does_not_see("Tonight")
    app.tap("Rematch")
    app.play_round([70, 9, 0])
    share_match_and_night(app)
    app.tap("More", "Season standings")
    app.sees("1. Cy: Points 15, Nights 1")
    check_picture(app.download("Share picture"))
    assert "Cy leads" in pdf_text(app.download("More", "Print standings"))
    assert b"Cy leads" in app.download("More", "Share page")

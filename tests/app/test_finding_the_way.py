"""Going back, searching, colours and regional habits."""

from dataclasses import replace
from datetime import date

import pytest
from babel import Locale, localedata
from PIL import ImageFont

from scorekeeper import i18n
from scorekeeper.app.screens.match.ending import button_width
from scorekeeper.app.shell.navigation import Navigation
from scorekeeper.history.search import Search, find
from scorekeeper.history.store import open_store
from scorekeeper.match.summary import summarise
from scorekeeper.resources import ASSETS
from tests.matches import TEN_NAMES, match_from
from tests.test_translations import speaking


@pytest.mark.parametrize(
    ("there", "back"),
    [
        ("/ /stats /stats/a /stats/a/matches /match/1", "/stats/a/matches /stats/a /stats / /"),
        ("/ /settings /players", "/settings /"),
        ("/ /history /match/1 /match/2", "/history /"),
        ("/ /new /games /new /match/1 /match/1/round", "/match/1 /"),
        ("/ /match/1 /night/2026-01-02 /match/2", "/night/2026-01-02 /match/1 /"),
        ("/ /match/1/share", "/match/1 /"),
        ("/ /history /stats /history", "/"),
        ("/match/1/round/cards", "/match/1/round /match/1 /"),
        ("/stats/a", "/stats /"),
        ("/games/deleted /games", "/"),
        ("/room/1/players", "/room/1 /"),
        ("/night/2026-01-02", "/"),
    ],
)
def test_back_goes_one_screen_back(there, back):
    first, *further = there.split()
    nav = Navigation(first, lambda address: None)
    for route in further:
        nav.go(route)
    nav.open("A dialog", None)
    nav.back()
    assert (nav.route, nav.dialog) == (there.split()[-1], None)
    assert [nav.back() or nav.route for _step in back.split()] == back.split()


@pytest.mark.parametrize(
    ("back_at", "screen", "pushed_again"),
    [
        ("/history", "/stats/a", ["/stats/a"]),
        ("/stats", "/stats/a", ["/stats/a"]),
        ("/stats/a", "/stats/a", []),
        ("/settings", "/settings", []),
    ],
    ids=["missed both moves", "missed one", "missed none", "went elsewhere"],
)
def test_a_page_that_returns_ends_with_the_address_of_its_screen(back_at, screen, pushed_again):
    pushed = []
    nav = Navigation("/history", pushed.append)
    nav.go("/stats")
    nav.go("/stats/a")
    pushed.clear()
    nav.reconnected(back_at)
    for reported in (back_at, *pushed):
        nav.address_changed(reported)
        assert nav.route == screen
    assert pushed == pushed_again


def test_a_move_in_the_browser_is_not_undone_by_an_earlier_one_of_ours_that_it_crossed():
    on_the_way = []
    nav = Navigation("/history", on_the_way.append)
    nav.go("/stats")
    nav.address_changed("/")
    for arrived in on_the_way:
        nav.address_changed(arrived)
        assert nav.route == "/"
    assert arrived == "/"
    nav.address_changed("/stats")
    assert nav.route == "/stats"


@pytest.mark.parametrize("words", ["Pizza & beer", "&", "🍕", "beer, pizza!", "- cold"])
def test_a_note_is_found_by_its_own_words_and_signs(words):
    notes = ["Pizza & beer 🍕 - cold", "Wine"]
    history = [summarise(replace(match_from("Ann Bob"), note=note)) for note in notes]
    assert [each.note for each in find(history, Search(words))] == notes[:1]


def test_people_have_the_colours_before_a_match_that_they_have_in_it(tmp_path):
    store = open_store(tmp_path)
    store.add(match_from(" ".join(TEN_NAMES)))
    store.add(match_from("Ann Bob"))
    for names in (["Hugo", "Cy", "Di"], ["Lucas", "Ann", "Ed", "Emma"]):
        before = store.roster().colours_for(names)
        match = store.add(match_from(" ".join(names)))
        assert [seat.colour for seat in match.seats] == before
        assert len(set(before)) == len(names)


def test_a_file_that_cannot_be_opened_is_reported_in_each_readers_language(tmp_path):
    store = open_store(tmp_path)
    store.add(match_from("Ann Bob"))
    (tmp_path / "matches" / "0bad.json").write_text('{"format": {"1": {"version": 99}}}')
    (tmp_path / "matches" / "1bad.json").write_text("{")
    # Until the folder has been still for a while, it is listed afresh each time.
    store.folder.stamp = lambda name: "still"
    english = speaking("en", "", store.health.problems)
    german = speaking("de", "", store.health.problems)
    assert len(english) == len(german) == 2
    assert not set(english) & set(german)


def test_the_decimal_mark_is_the_regions():
    assert speaking("es", "MX", lambda: i18n.format_decimal(1.5)) == "1.5"
    for name in localedata.locale_identifiers():
        language, _bar, region = name.partition("_")
        if language in ("de", "es", "nl") and name != "es_BR":
            mark = Locale.parse(name).number_symbols["latn"]["decimal"]
            assert speaking(language, region, lambda: i18n.format_total(1.25)) == f"1{mark}25", name


@pytest.mark.parametrize(
    ("language", "region", "day", "month"),
    [
        ("en", "US", "Fri, Dec 18, 2020", "December 2020"),
        ("en", "GB", "Fri 18 Dec 2020", "December 2020"),
        ("de", "", "Fr., 18. Dez. 2020", "Dezember 2020"),
        ("es", "", "vie 18 dic 2020", "diciembre de 2020"),
    ],
)
def test_days_and_months_are_named(language, region, day, month):
    assert speaking(language, region, lambda: i18n.format_day("2020-12-18T20:00")) == day
    assert speaking(language, region, lambda: i18n.format_month("2020-12")) == month
    assert str(date.today().year) not in i18n.format_day(date.today().isoformat())


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_language_names_twelve_months_and_seven_days(language):
    def names():
        months = [i18n.month_name(n, short) for short in (False, True) for n in range(1, 13)]
        return months[:12], months[12:], [i18n.weekday_name(n) for n in range(7)]

    assert [len(set(each)) for each in speaking(language, "", names)] == [12, 12, 7]


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_rematch_stays_in_one_piece_at_twice_the_text_size(language):
    label = speaking(language, "", lambda: i18n._("Rematch"))
    font = ImageFont.truetype(ASSETS / "fonts" / "Inter-Bold.otf", 32)
    assert button_width(label, 2) - button_width("", 2) > max(map(font.getlength, label.split()))


def test_a_match_that_begins_is_newer_than_an_undated_one_added_in_that_second():
    undated = replace(match_from("Ann Bob"), added="2026-03-07T20:00:00.250000")
    begun = replace(undated, date="2026-03-07T20:00:00", added="2026-03-07T20:00:00.750000")
    assert summarise(begun).order > summarise(undated).order

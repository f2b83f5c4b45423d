"""What only a layout shows: what is in view, what keeps clear, and what keeps its place."""

import pytest
from playwright.sync_api import expect

from scorekeeper.match.scoring import enter_score
from scorekeeper.match.values import Score
from tests.app.test_importing import TAPS, UNKNOWN_HEADINGS, answer
from tests.browser.harness import LAPTOP, PHONE, SMALL_PHONE
from tests.club import fill_club
from tests.deals import NAMES, fill
from tests.matches import TEN_NAMES, match_from
from tests.serving import wait_until


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_after_a_correction_the_table_is_where_it_was(show, store, size):
    match = store.start(match_from("Ann Bob" + "\n2 2" * 19 + "\n1 3"))
    app = show(f"/match/{match.id}", size=size)
    box = app.row("Ann, round 20: ")
    app.scroll_to(box)
    place = box.bounding_box()
    app.tap(box, "9", "Save")
    expect(app.row("Ann, round 20: 9")).to_be_visible()
    # The leader has changed, which may move the table by a line of text.
    assert abs(box.bounding_box()["y"] - place["y"]) < 20
    app.tap("More", "Close")
    expect(box).to_be_visible()
    assert abs(box.bounding_box()["y"] - place["y"]) < 20


def test_ten_players_fit_a_phone_and_the_selected_one_stays_above_the_keys(show, store):
    ten = match_from(" ".join(TEN_NAMES) + "\n40 9 9 9 9 9 9 9 9 9")
    app = show(f"/match/{store.start(ten).id}")
    last = app.words("10. Lucas: 40").first.bounding_box()
    assert last["y"] + last["height"] <= app.button("Enter round").bounding_box()["y"]

    app.resize(SMALL_PHONE)
    app.tap("Enter round")
    expect(app.button("Next")).to_be_visible()

    def in_view(name):
        row, keys = app.row(f"{name}: ").bounding_box(), app.button("Sit out").bounding_box()
        return row["height"] >= 47 and 56 <= row["y"] <= keys["y"] - 47

    for name in TEN_NAMES:
        wait_until(lambda name=name: in_view(name))
        app.keys("1", "2")
        if name != TEN_NAMES[-1]:
            app.tap("Next")
    app.sees("120 in all · the rows should hold 51")


def with_unsaved(match, *scores):
    for seat, points in enumerate(scores):
        match = enter_score(match, match.draft.serial, seat, Score(points), None)
    return match


def test_the_big_screen_and_a_message_keep_clear_of_what_is_below_them(show, store):
    for _match in range(2):
        store.start(match_from("Ann Bob\n70 5"))
    ten = match_from(" ".join(TEN_NAMES) + "\n40 9 9 9 9 9 9 9 9 9")
    ten = store.start(with_unsaved(ten, 5))
    three = store.start(with_unsaved(match_from("Ann Bob Cy\n5 10 20"), 30, 2, 4))
    app = show(f"/match/{ten.id}/big", size=(320, 568))
    app.sees("Still counting", "Tonight: ")
    last, line = (app.words(text).last.bounding_box() for text in ("10. Lucas", "Still counting"))
    assert last["y"] + last["height"] <= line["y"]

    app.resize(PHONE)
    app.visit(f"/match/{three.id}")
    app.tap("More", "End the match now", "Drop it and end the match")
    app.sees("Ann wins")
    app.tap("Undo")
    app.sees("Round 2 is not saved yet.")
    app.tap("More", "End the match now")
    # The message of the undo keeps clear of the sheet, unless it has gone already.
    sheet = app.button("Save it and end the match").bounding_box()
    tops = app.button("Redo").evaluate_all("all => all.map(b => b.getBoundingClientRect().top)")
    assert all(top < sheet["y"] - 200 for top in tops)


def test_people_keep_their_places_in_new_match_when_they_are_tapped(show, store):
    fill_club(store)
    app = show("/new")
    app.tap("9 more")
    expect(marie := app.button("Marie")).to_be_visible()
    before = marie.bounding_box()
    app.tap("Marie", "Ben")
    expect(app.button("Remove Ben")).to_be_attached()
    assert marie.bounding_box() == pytest.approx(before, abs=2)


def test_a_small_phone_shows_the_seats_and_each_answer_about_a_table(show, store, tmp_path):
    for names in (NAMES[:6], NAMES[6:12]):
        store.add(match_from(" ".join(names) + "\n70 1 1 1 1 1"))
    app = show("/new", size=SMALL_PHONE)
    app.tap("Hugo", "Ida", "Emma")
    expect(app.words("Seats: Hugo, Ida, Emma").first).to_be_in_viewport()

    (table := tmp_path / "mängud.csv").write_text(UNKNOWN_HEADINGS, encoding="utf-8")
    app.visit("/data")
    app.upload(app.row("Choose a file"), table)
    for tap in TAPS:
        expect(button := app.button(answer(tap)).first).to_be_in_viewport()
        app.tap(button)
    app.sees("2 new matches")
    assert app.button("Osaleja: Player's name").bounding_box()["height"] >= 48
    app.tap("Add to the history")
    app.sees("2 matches added")


def test_with_2000_matches_history_scrolls_to_any_month_and_keeps_its_place(show, store):
    fill(store.folder.path, 2000)
    app = show("/history")
    app.sees("2000 matches")
    app.tap("Go to a month", "Earlier", "July 2023")
    night = app.row("Mon, Jul 31, 2023")
    expect(night).to_be_in_viewport()
    assert app.page.locator("flt-semantics[role=button]").count() < 50
    app.scroll_to(app.row("Tue, Aug 1, 2023"))
    app.scroll_to(later := app.row("Mon, Jul 24, 2023"))
    place = later.bounding_box()
    app.tap(app.row("7/24/2023").first, "Back")
    # Until the list has moved, Flutter puts its rows out of sight anywhere on the screen.
    wait_until(lambda: later.bounding_box() == place)
    later.hover()
    app.page.mouse.wheel(0, 10**6)
    expect(app.row("3/6/2023").last).to_be_in_viewport()

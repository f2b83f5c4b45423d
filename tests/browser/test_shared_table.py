"""What only a browser shows of the guests' page. tests/guests has the rest."""

import re
from collections import Counter
from itertools import pairwise, product

import pytest

from scorekeeper.games.catalog import find_game
from scorekeeper.i18n import _, use_locale
from scorekeeper.match.entry import typed
from scorekeeper.match.seating import rematch, start_match
from scorekeeper.match.values import Score
from tests.browser.driver import App
from tests.browser.engines import ENGINES
from tests.browser.harness import LAPTOP
from tests.matches import TEN_NAMES, match_from
from tests.remote import cookie_from
from tests.serving import wait_until
from tests.sharing import GuestPhone

MARKUP = "<img src=x onerror=alert(1)>"
TOO_LATE = "That round has already closed, so this score was not entered."
CRAMPED = """return [...document.querySelectorAll("main:not([hidden]) button")].filter((each) => {
    const { width, height, right } = each.getBoundingClientRect();
    return width && !each.closest("table") && (width < 48 || height < 48 || right > innerWidth);
}).map((each) => each.outerHTML)"""


@pytest.fixture(params=["chromium", *ENGINES])
def engine(request):
    return request.param


@pytest.fixture
def phone(engine, request):
    """A test that asks for this runs in all three engines."""
    if engine == "chromium":
        return request.getfixturevalue("open_guest")("about:blank")
    return request.getfixturevalue("window")


def reload(phone):
    phone.run("document.body.hidden = true; document.body.replaceChildren(); location.reload()")


def test_a_player_plays_to_the_end_through_reloads_and_a_restart(table, phone):
    table.bring_guests_to(start_match(find_game(), ["Ann", "Bob", MARKUP]))
    bob, cy = table.seated("Bob"), table.seated(MARKUP)
    phone.open(table.links.play_link).tap_row("Ann")

    # Round 1: what is typed outlasts a reload, and a saved score can be changed or left alone.
    phone.tap("1", "7", "2", "Save score")
    phone.sees("Ann cannot score 172")
    phone.tap("Backspace", "Add a pile", "4")
    reload(phone)
    phone.sees("Round 1: 17+4, 0 → 21")
    phone.tap("Save score")
    phone.sees("Your score for round 1: 21", f"Still counting: Bob and {MARKUP}")
    phone.tap("Change my score", "9")
    bob.sees("Still counting: Ann")
    bob.save(4)
    cy.save(9)
    phone.sees("Round 1: 9,")
    phone.tap("Cancel")
    phone.sees("3. Ann: 21", f"2. {MARKUP}: 9")

    # Round 2: counted cards stay in view, and outlast a restart of the host.
    bob.save([55])
    phone.tap("Cards", "5", "5", "Add card", "1", "1", "Add card")
    phone.sees("Bob has card 55 too.")
    phone.tap("Remove card 55, 7 bull heads", "By heads", "+3: 10, 20, 30 … 100")
    phone.run("history.back()")
    phone.sees("Round 2: 8, 21 → 29 · from the calculator")
    table.restart()
    phone.sees("No connection to the host")
    table.share()
    table.phone(cy.cookie).save(3)
    wait_until(lambda: "No connection" not in phone.words())
    phone.tap("Save score")
    phone.sees("3. Ann: 29")
    assert table.match.rounds[1][0] == Score(8, (11,))

    # Round 3 closes while she changes her score: no digit may reach round 4.
    phone.tap("1", "2", "Save score")
    phone.sees("Your score for round 3: 12")
    phone.tap("Change my score")
    wait_until(lambda: not table.match.draft.scores)
    table.host_adds(12, 5, 5)
    phone.sees(f"{TOO_LATE} Your score for round 3: 12")
    reload(phone)
    phone.sees(TOO_LATE)
    assert "Save score" not in phone.words()
    phone.tap("OK")
    phone.sees("Round 4: , 41")

    table.host_adds(30, 0, 9)
    phone.sees("Bob wins", "Round 4 closed without a score from this phone.")
    assert table.rows == [[21, 4, 9], [8, 7, 3], [12, 5, 5], [30, 0, 9]]
    table.bring_guests_to(rematch(table.match))
    phone.sees("Round 1: , 0")
    phone.tap("More", "Sit out this round")
    phone.sees("You sit out round 1.")
    assert phone.run("return document.images.length") == 0

    table.on_loop(table.hosting.renew_codes)
    phone.sees("This link no longer works.")


def test_the_scorer_enters_and_corrects_and_the_big_screen_follows(table, phone):
    bob = table.seated("Bob")
    phone.open(table.links.score_link).tap("Enter round", "1", "2", "Next")
    bob.sees("Still counting: Bob and Cy")
    bob.save(8)
    phone.sees("20 so far · 1 to go")
    phone.tap("9", "9", "Save round")
    phone.sees("Is this a miscount?")
    phone.tap("Check the scores")
    reload(phone)
    phone.sees("Cy: 99, 0 → 99 · ends the match")
    phone.tap("Backspace", "Save round")
    phone.sees("After round 1")
    assert table.rows == [[12, 8, 9]]

    phone.tap("Ann, round 1: 12, total 12", "Cards", "5", "5", "Use 7")
    phone.sees("1. Ann: 7", "from 12 to 7")
    assert table.rows == [[7, 8, 9]]

    phone.tap("More", "Big screen")
    wait_until(lambda: "Enter round" not in phone.words())
    table.host_adds(1, 0, 70)
    phone.sees("Ann and Bob are tied", "3. Cy: 79")
    table.on_loop(table.hosting.stop)
    phone.sees("The host has stopped sharing this table.")


def link_on(host, kind="join"):
    return re.search(r"http://\S+", host.words(f"/{kind}/").first.inner_text())[0]


def test_the_host_shares_is_killed_and_resumes(devices, open_guest, server, store):
    match = store.start(match_from("Ann Bob"))
    host = App(devices.open(f"{server.url}/match/{match.id}", size=LAPTOP))
    host.tap("Share table")
    link = link_on(host)
    ann = open_guest(link, locale="de-DE")
    use_locale("de")
    ann.sees(_("Who are you?"))
    host.tap("Watch only")
    watcher = open_guest(link_on(host, "watch"), size=LAPTOP)
    host.sees("2 devices connected")
    assert watcher.page.get_by_role("button").count() == 0
    ann.tap("Ann", "9")

    server.restart(kill=True)
    host.page.goto(server.url)
    host.tap("Resume sharing")
    assert link_on(host) == link
    host.tap("Back")
    host.play_round([7, 70])
    ann.sees(_("Your score for round {round}: {points}").format(round=1, points=7))
    watcher.sees("Ann wins", "2. Bob: 70")

    host.tap("Rematch")
    ann.tap(_("OK"), "5", _("Save score"))
    host.sees("Still counting: Bob")
    bob = GuestPhone(link.split("/join/")[0], cookie_from(link))
    bob.sit(1)
    bob.save(3)
    host.sees("2. Ann: 5")


def test_keys_need_no_host_and_type_as_the_apps_do(table, open_guest):
    ann, asked = open_guest("about:blank"), []
    ann.page.on("request", lambda request: asked.append(request.url))
    ann.open(table.links.play_link)
    ann.tap("Ann")
    ann.sees("Round 1: ,")
    ann.page.context.set_offline(True)
    ann.page.keyboard.type("12+3")
    ann.page.keyboard.press("Enter")
    ann.sees("Round 1: 12+3, 0 → 15", "this was not saved")
    assert [url for url in asked if "/do/" in url and "/do/s" not in url] == []

    texts = ["".join(each) for n in range(4) for each in product("07+-.", repeat=n)]
    texts += ["12345", "-12345", "1+" * 30]
    pressed = "([texts, keys]) => texts.map((text) => keys.map((key) => press(text, key)))"
    assert ann.page.evaluate(pressed, [texts, typed.KEYS]) == [
        [typed.press(text, key) for key in typed.KEYS] for text in texts
    ]
    values = ann.page.evaluate("(texts) => texts.map((keys) => pointsOf({ keys }))", texts)
    assert values == list(map(typed.value, texts))


def test_what_the_scorer_entered_while_the_host_was_away_reaches_the_table(table, open_guest):
    scorer = open_guest(table.links.score_link)
    scorer.tap("Enter round")
    table.restart()
    scorer.sees("No connection to the host")
    scorer.tap("1", "2", "Next", "8", "Next", "4")
    table.share()
    wait_until(lambda: len(table.match.draft.scores) == 2)
    assert table.match.draft.scores == {0: Score(12), 1: Score(8)}
    scorer.tap("0", "Save round")
    wait_until(lambda: table.rows == [[12, 8, 40]])


def test_a_score_stays_on_one_line_beside_cancel(table, open_guest):
    ann = open_guest(table.links.play_link)
    ann.tap("Ann", "Cards", "5", "5", "Add card", "1", "0", "Use 10", "Change my score")
    ann.sees("from the calculator")
    assert ann.page.locator("#own-points").bounding_box()["height"] < 2 * 32


def test_the_result_comes_into_view_for_a_guest_who_had_scrolled_down(table, open_guest):
    table.bring_guests_to(match_from(" ".join(TEN_NAMES)))
    guest = open_guest(table.links.play_link)
    guest.tap("Mila")
    guest.page.locator(".places li").last.scroll_into_view_if_needed()
    table.host_adds(70, *range(9))
    guest.sees("Emma wins")
    assert guest.page.get_by_role("heading", name="Emma wins").bounding_box()["y"] > 48


def test_the_notice_of_a_dropped_score_outlasts_later_rounds(table, open_guest):
    scorer = open_guest(table.links.score_link)
    scorer.tap("Enter round", "7")
    for number in (1, 2):
        table.host_adds(5, 5, 9)
        scorer.sees(f"After round {number}", TOO_LATE)


def test_an_open_page_loads_again_when_the_hosts_app_was_updated(table, open_guest):
    ann = open_guest(table.links.play_link)
    ann.tap("Ann", "7")
    ann.run("start.view.files = 'older'")
    with ann.page.expect_event("load"):
        table.seated("Bob")
    ann.sees("Round 1: 7,")


def test_the_second_half_of_a_double_tap_does_nothing(table, open_guest):
    ann = open_guest(table.links.play_link)
    ann.tap("Ann")
    ann.button("7").dblclick()
    ann.button("Save score").dblclick(delay=100)
    ann.sees("Your score for round 1: 77")
    table.seated("Bob").save(5)
    ann.sees("Still counting: Cy")


def test_a_sheet_that_opens_while_the_browser_is_still_going_back_stays_open(table, open_guest):
    ann = open_guest(table.links.play_link)
    ann.tap("Ann", "Cards")
    ann.run("""const popped = new Promise((done) => addEventListener("popstate", done));
        act("back"); act("open", "menu"); return popped.then(() => {})""")
    ann.sees("Change seat")
    ann.run("history.back()")
    wait_until(lambda: "Change seat" not in ann.words())
    ann.sees("Round 1: ,")


def test_ten_players_fit_the_smallest_phone_and_a_tv(table, open_guest):
    table.bring_guests_to(start_match(find_game(), ["W" * 40, *TEN_NAMES[1:]]))
    guest, scorer = open_guest(table.links.play_link), open_guest(table.links.score_link)
    for page, name in ((guest, "Mila"), (guest, "Cards"), (scorer, "Enter round"), (scorer, "1")):
        page.tap(name)
        page.button("1").wait_for()
        assert page.run(CRAMPED) == []
    for _player in range(9):
        scorer.tap("9", "Next")
    last = scorer.page.get_by_role("button", pressed=True).bounding_box()
    assert last["y"] > 0 and last["y"] + last["height"] <= scorer.button("1").bounding_box()["y"]
    tv = open_guest(table.links.watch_link, size=LAPTOP)
    for page in (guest, scorer, tv):
        page.sees("Mila" if page is not guest else "Cards")
        sizes = "const { scrollWidth, scrollHeight } = document.documentElement;"
        assert page.run(f"{sizes} return scrollWidth <= innerWidth && scrollHeight <= innerHeight")


def test_the_big_screen_shares_its_room_among_the_players_and_no_rows_overlap(table, open_guest):
    for _match in range(2):
        table.store.start(match_from("Ann Bob Cy Di\n70 1 2 3"))
    table.bring_guests_to(match_from(" ".join(TEN_NAMES) + "\n" + "40 " * 10))
    tv = open_guest(table.links.watch_link, size=LAPTOP)
    tv.sees("Tonight")
    rows = """return [...document.querySelectorAll(".places li > div")]
        .map((row) => row.getBoundingClientRect()).map(({ x, top, bottom }) => [x, top, bottom])"""
    assert list(Counter(x for x, _top, _bottom in tv.run(rows)).values()) == [5, 5]
    tv.page.set_viewport_size({"width": 320, "height": 568})
    assert all(above[2] <= below[1] + 0.5 for above, below in pairwise(tv.run(rows)))
    assert tv.page.locator(".strip h2").evaluate("title => title.scrollWidth <= title.clientWidth")

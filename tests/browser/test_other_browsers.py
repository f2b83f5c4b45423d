"""The main job in WebKit and in Firefox."""

from scorekeeper.history.store import open_store
from scorekeeper.match.outcome import standings
from tests.browser.static_site import HAS_SNAPSHOT, StaticSite
from tests.matches import FINAL, NAMES, ROUNDS

STORED_FILES = """return import(new URL("database.js", location))
    .then((database) => database.changesSince(0))
    .then(({ listing, contents }) => [JSON.parse(listing), [...contents]])"""


def play_the_worked_match(window):
    """The last round is tapped, and the others are typed."""
    window.start_match(NAMES)
    for scores in ROUNDS[:4]:
        window.key_round(scores)
    window.sees("1. Nathan: 31", "3. Lucas: 47", "3. Léa: 47", "5. Hugo: 59")
    window.play_round(ROUNDS[4])
    sees_the_result(window)


def sees_the_result(window):
    places = (f"{place}. {name}: {total}" for place, (name, total) in enumerate(FINAL, 1))
    window.sees("Nathan wins", *places)


def check_stored(store):
    match = store.find("last")
    assert [[scores[seat].points for seat in range(5)] for scores in match.rounds] == ROUNDS
    assert [(each.name, each.total) for each in standings(match)] == FINAL


def copy_out_of_browser(window, folder):
    listing, contents = window.run(STORED_FILES)
    for name, _stamp, size, _revision in listing:
        if size is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(bytes(contents[:size]))
            del contents[:size]
    return folder


def test_the_served_app_plays_the_worked_match(window, server, store):
    play_the_worked_match(window.open(server.url))
    check_stored(store)


def test_the_phone_app_plays_the_worked_match_and_keeps_it_offline(window, built, tmp_path):
    with StaticSite(built(), "/games/scorekeeper/") as site:
        window.open(site.url).sees("Ready to work offline.")
        window.wait_for(lambda: window.run(f"return {HAS_SNAPSHOT}"), "snapshot")
    play_the_worked_match(window)
    check_stored(open_store(copy_out_of_browser(window, tmp_path / "copy")))

    window.open(f"{site.url}#/history").sees("Nathan wins")


def test_it_starts_in_english_where_the_language_is_c(open_window, server):
    window = open_window("webkit", locale="C.UTF-8")
    assert window.run("return navigator.languages") == ["C"]
    window.open(server.url).button("New match")
    window.leave()


def test_the_browser_reaches_nothing_but_127_0_0_1(window, tmp_path):
    with StaticSite(tmp_path) as site:
        window.open(site.url)
        fetch = "return fetch(arguments[0], { mode: 'no-cors' }).then(() => {}, () => {})"
        window.run(fetch, site.url.replace("127.0.0.1", "localhost") + "by-name")
        window.run(fetch, f"{site.url}by-number")
        assert [path for path, _status in site.answers if path.startswith("by-")] == ["by-number"]

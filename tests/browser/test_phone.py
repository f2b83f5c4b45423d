"""The installable web app, built and then run in Chromium with real storage."""

import io
import json
import re
import shutil
from dataclasses import replace

import pytest
from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from scorekeeper.exchange.exporting import export
from scorekeeper.history.storage.memory import MemoryFolder
from scorekeeper.history.store import Store
from scorekeeper.i18n import _, ngettext, use_locale
from scorekeeper.match.scoring import enter_score
from scorekeeper.match.values import Score
from scripts.build_web import integrity
from tests.browser.driver import pdf_text
from tests.browser.phone import started
from tests.browser.static_site import (
    ROOT,
    StaticSite,
    build_site,
    kept_offline,
    put_in_browser,
    wait_for_snapshot,
)
from tests.files import large_log, ods
from tests.history.browser_storage import left_by_a_release
from tests.matches import NAMES, ROUNDS, WORKED, match_from
from tests.serving import wait_until

READY = "Ready to work offline."
INSTALL = "Add Scorekeeper to your home screen"
FULL = "The storage on this device is full"

# The import is one that the build cannot foresee, so it is fetched on the spot.
NEWER_WORDS = """
def _(message):
    import sched
    return message.replace("History", "Newer history")
"""
# `awake` is the lock that is held. Like Safari's, this one is refused until the next tap.
WATCH_WAKE_LOCK = """if (navigator.wakeLock) {
    Object.assign(window, { awake: null, allowed: false, refused: false });
    addEventListener("pointerdown", () => (allowed = refused), true);
    navigator.wakeLock.request = async () => {
        if (!allowed) throw ((refused = true), new DOMException("", "NotAllowedError"));
        const lock = Object.assign(new EventTarget(), { released: false });
        lock.release = async () => {
            [awake, lock.released] = [null, true];
            lock.dispatchEvent(new Event("release"));
        };
        return (awake = lock);
    };
}"""
HIDE_AND_SHOW = """awake.release().then(() =>
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true })))"""
NO_LOCK_HELD = "navigator.locks.query().then(({ held }) => !held.length)"
# As in Firefox where storage is blocked.
NO_CHANNEL = """self.BroadcastChannel = function () {
    throw new DOMException("", "SecurityError");
};
"""
# Without ImageDecoder, the app takes the renderer that Safari and Firefox get.
LIKE_AN_IPAD = """{
    Object.defineProperties(navigator, {
        platform: { value: "MacIntel" }, maxTouchPoints: { value: 5 } });
    delete window.ImageDecoder;
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) =>
        (window.shared = [file.type, await file.slice(0, 5).text()]);
}"""
STORE_AS_RELEASES_DID = """(rows) => new Promise((done) => {
    indexedDB.deleteDatabase("scorekeeper");
    const request = indexedDB.open("scorekeeper", 1);
    request.onupgradeneeded = () => {
        const files = request.result.createObjectStore("files", { keyPath: "name" });
        files.createIndex("revision", "revision");
        const bytes = (text) => text && Uint8Array.from(text, (byte) => byte.charCodeAt(0));
        for (const row of rows) files.put({ ...row, content: bytes(row.content) });
    };
    request.onsuccess = () => done(request.result.close());
})"""
READ_BY_PYODIDE = {b"userAgent", b"platform", b"maxTouchPoints"}


def stored_on(phone, site, store, match):
    """Put a match on the phone, and return its address."""
    match = store.start(match)
    page = phone.start().context.new_page()
    page.goto(f"{site.url}manifest.json")
    put_in_browser(page, store.folder.path)
    page.close()
    return f"{site.url}#/match/{match.id}"


def go_offline(app, site):
    app.page.wait_for_function("() => navigator.serviceWorker.controller")
    site.reachable = False


def sees_the_end(app):
    """The address follows the screen a moment later, and Back and a reload go by the address."""
    app.sees("Nathan wins")
    expect(app.page).to_have_url(re.compile(r"#/match/[^/]+$"))


def test_offline_the_worked_match_is_played_kept_and_printed(phone, site):
    phone.start().context.add_init_script(WATCH_WAKE_LOCK)
    app = phone.open(site.url)
    app.sees(READY)
    go_offline(app, site)
    app.does_not_see(INSTALL)
    app.does_not_see(READY)
    asked = [path for path, _status in site.answers]
    at_start = " ".join(asked[: asked.index("service-worker.js")])
    assert not re.search(r"(sheets|files|statistics|more-\w+)\.zip|\.ttf", at_start)
    assert sorted(re.findall(r"Inter-\w+", at_start)) == ["Inter-Bold", "Inter-Regular"]
    assert {status for _path, status in site.answers} <= {200, 304}

    app.start_match(NAMES)
    app.page.wait_for_function("() => refused")
    app.play_round(ROUNDS[0])
    app.page.wait_for_function("() => awake")
    app.page.evaluate(HIDE_AND_SHOW)
    app.page.wait_for_function("() => awake")
    for scores in ROUNDS[1:]:
        app.key_round(scores)
    sees_the_end(app)
    app.page.go_back()
    app.sees("Same table again", INSTALL)
    app.page.wait_for_function("() => !awake")
    wait_for_snapshot(app.page)

    app = phone.start().open(site.url)
    app.tap("History", re.compile("Nathan wins"))
    sheet = pdf_text(app.download("Print sheet"))
    assert re.search(r"Total\s+53\s+55\s+74\s+61\s+37\b", sheet), sheet
    assert not any("snapshot" in warning for warning in phone.warnings)


@pytest.mark.usefixtures("visited")
def test_a_new_version_waits_for_the_match_and_keeps_the_history(phone, site, store, tmp_path):
    playing = phone.open(stored_on(phone, site, store, match_from(WORKED, rounds=4)))

    source = tmp_path / "source"
    for folder in ("assets", "scorekeeper", "scripts", "web"):
        shutil.copytree(ROOT / folder, source / folder)
    for file in ("pyproject.toml", "build/bytecode.zip"):
        (source / file).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / file, source / file)
    with (source / "scorekeeper/i18n.py").open("a") as changed:
        changed.write(NEWER_WORDS)
    site.folder = build_site(tmp_path / "newer", source)
    site.answers.clear()

    app = phone.open(site.url)
    app.sees("A new version is ready")
    fetched = {path for path, _status in site.answers}
    assert fetched == {"service-worker.js", "build.js", "python/app.zip"}
    site.reachable = False
    app.tap("Update")
    app.sees("A match is open in another tab")
    playing.page.bring_to_front()
    playing.key_round(ROUNDS[4])
    playing.sees("Nathan wins")
    playing.page.close()
    wait_until(lambda: app.page.evaluate(NO_LOCK_HELD))

    with app.page.expect_event("load"):
        app.tap("Update")
    started(app.page).tap("Newer history")
    app.sees("Nathan wins")
    paths = [url.partition("?")[0] for url in kept_offline(app.page)]
    assert len(paths) == len(set(paths))


@pytest.mark.parametrize("release", ["format1", "format2", "format3"])
@pytest.mark.usefixtures("visited")
def test_what_an_earlier_release_left_in_the_browser_opens(phone, site, release):
    fixture = ROOT / "tests/history" / release
    page = phone.start().context.new_page()
    page.goto(f"{site.url}manifest.json")
    page.evaluate(STORE_AS_RELEASES_DID, json.loads((fixture / "browser.json").read_bytes()))
    app = phone.open(f"{site.url}#/history")
    expected = left_by_a_release(fixture)
    use_locale(expected.settings().language or "en")
    count = len(expected.summaries())
    app.sees(ngettext("{n} match", "{n} matches", count).format(n=count))
    match = next(each for each in expected.summaries() if each.winners and each.rounds)
    app.page.goto(f"{site.url}#/match/{match.id}")
    expect(app.button(_("Print sheet"))).to_be_visible()
    app.sees(*(line.name for line in match.lines))


@pytest.mark.usefixtures("visited")
def test_two_tabs_follow_each_other_and_lose_no_round(phone, site, store):
    first = phone.open(stored_on(phone, site, store, match_from(WORKED, rounds=2)))
    scoreboard = first.page.url
    first.tap("Enter round", "1", "7")
    first.sees(f"{NAMES[0]}: 17,")
    second = phone.open(scoreboard)
    second.sees("Round 3 is not saved yet.")
    second.tap("Enter round")
    second.sees(f"{NAMES[0]}: no score yet")
    second.type_round(ROUNDS[2])
    second.tap("Save round")
    second.sees("After round 3")
    first.page.bring_to_front()
    first.sees("After round 3")
    first.key_round(ROUNDS[3])
    second.page.bring_to_front()
    second.sees("After round 4")

    # The database itself refuses a writer who has missed a revision.
    assert not second.page.evaluate(
        """import(new URL("database.js", location)).then((database) =>
            database.commit(1, '[["players.json", "", null]]', new Uint8Array()))"""
    )


@pytest.mark.usefixtures("visited")
def test_a_full_store_says_so_and_the_round_can_be_saved_later(phone, site, store):
    match = match_from(WORKED, rounds=4)
    for seat_id, points in enumerate(ROUNDS[4][:-1]):
        match = enter_score(match, match.draft.serial, seat_id, Score(points), None)
    address = stored_on(phone, site, store, match)
    # Chromium goes by what it learnt of the quota at its last write, so start it afresh.
    browser = phone.start().context.new_cdp_session(phone.context.pages[0])
    origin = {"origin": site.url.removesuffix(site.prefix)}
    browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    app = phone.open(f"{address}/round")
    app.type_score(ROUNDS[4][-1])
    app.tap("Save round")
    app.sees(FULL)
    app.does_not_see("Nathan wins")

    browser.send("Storage.overrideQuotaForOrigin", origin)
    app.tap("Save round")
    sees_the_end(app)
    app.page.reload()
    started(app.page).sees("Nathan wins")


def test_with_storage_blocked_it_warns_and_still_keeps_score(phone, site, tmp_path):
    site.folder = shutil.copytree(site.folder, tmp_path / "site")
    worker = site.folder / "app-worker.js"
    worker.write_bytes(NO_CHANNEL.encode() + worker.read_bytes())
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (phone.profile / "Default").mkdir(parents=True)
    (phone.profile / "Default/Preferences").write_text(json.dumps(blocked))
    app = phone.start().open(site.url)
    app.sees("your matches are lost when it closes", "needs a connection to start")
    app.start_match(["Ida", "Omar"])
    app.play_round([3, 14])
    app.sees("After round 1")


@pytest.mark.usefixtures("visited")
def test_offline_files_statistics_wide_names_and_languages_work(phone, site, tmp_path):
    book = Workbook()
    for row in ([*NAMES[:4], "美咲"], *ROUNDS):
        book.active.append(row)
    book.save(tmp_path / "night.xlsx")
    app = phone.start().open(site.url)
    go_offline(app, site)

    app.tap("More", "Import and export")
    app.upload(app.row("Choose a file"), tmp_path / "night.xlsx")
    app.tap("Add to the history", re.compile("美咲 wins"))
    assert "美咲" in pdf_text(app.download("Print sheet"))
    app.page.goto(f"{site.url}#/stats")
    app.sees("1. 美咲: Wins 1")
    app.page.goto(f"{site.url}#/data")
    exported = load_workbook(io.BytesIO(app.download(app.row("Excel workbook"))))
    assert {"美咲", 37} <= {box for sheet in exported for row in sheet.values for box in row}

    (tmp_path / "night.ods").write_bytes(ods([["14. März 2026"], ["Zoë", "Omar"], [3, 14]]))
    app.upload(app.row("Choose a file"), tmp_path / "night.ods")
    app.sees("3/14/2026", "Zoë (3), Omar (14)")
    app.page.goto(f"{site.url}#/data")
    (tmp_path / "notes.txt").write_text("Léa: 7, 12\nTom: 14, 0\n", "cp1252")
    app.upload(app.row("Choose a file"), tmp_path / "notes.txt")
    app.sees("Tom (14), Léa (19)", "read as cp1252")

    use_locale("de")
    assert _("New match") != "New match"
    app = phone.start(locale="de-DE").open(site.url)
    expect(app.button(_("New match"))).to_be_visible()


@pytest.mark.usefixtures("visited")
def test_2000_matches_are_imported_and_there_after_a_restart(phone, site, tmp_path):
    history, match = Store(MemoryFolder(lambda: None)), match_from(WORKED)
    history.add_missing([replace(match, id=f"m{number}") for number in range(2000)])
    (tmp_path / "backup.json").write_bytes(export(history, "backup").content)
    app = phone.start().open(f"{site.url}#/data")
    app.upload(app.row("Choose a file"), tmp_path / "backup.json")
    app.button("Add to the history").click(timeout=120_000)
    expect(app.words("2000 matches added").first).to_be_attached(timeout=240_000)

    phone.start().open(f"{site.url}#/history").sees("2000 matches")


@pytest.mark.usefixtures("visited")
def test_a_log_of_2000_plays_of_500_games_shows_progress_and_is_added_once(phone, site, tmp_path):
    (tmp_path / "log.json").write_bytes(large_log(plays=2000, games=500))
    app = phone.start().open(f"{site.url}#/data")
    app.upload(app.row("Choose a file"), tmp_path / "log.json")
    expect(app.words("500 new games").first).to_be_attached(timeout=120_000)
    app.tap("Add to the history")
    expect(app.words(re.compile(r"\b[1-9]\d+ (of|/) 2000")).first).to_be_attached(timeout=120_000)
    expect(app.words("2000 matches added").first).to_be_attached(timeout=240_000)

    app = phone.start().open(f"{site.url}#/data")
    app.upload(app.row("Choose a file"), tmp_path / "log.json")
    expect(app.words("2000 are already in the history").first).to_be_attached(timeout=120_000)
    app.does_not_see("new game")


def tell_of_ios(folder):
    """Make Pyodide say, in each worker, whether it takes the device for one of Apple's."""
    loader, keeper = folder / "pyodide/pyodide.mjs", folder / "service-worker.js"
    original = loader.read_bytes()
    # If Pyodide comes to read more than this, page.js has to hand that over too.
    check = re.search(rb"/iPad\|iPhone\|iPod/.*?>1", original)[0]
    assert set(re.findall(rb"navigator\.(\w+)", check)) == READ_BY_PYODIDE
    loader.write_bytes(b"console.warn(location.href, 'is iOS:', %b);\n%b" % (check, original))
    hashes = (integrity(each).encode() for each in (original, loader.read_bytes()))
    keeper.write_bytes(keeper.read_bytes().replace(*hashes))
    return folder


def test_like_an_ipad_it_starts_offline_and_shares_a_sheet(phone, built, tmp_path):
    with StaticSite(tell_of_ios(shutil.copytree(built(), tmp_path / "site"))) as at_the_root:
        phone.start(has_touch=True, is_mobile=True).context.add_init_script(LIKE_AN_IPAD)
        app = phone.open(at_the_root.url)
        assert ("main.dart.js", 200) in at_the_root.answers
        wait_for_snapshot(app.page)
    app.page.reload()
    started(app.page).sees("New match")
    assert {each for each in phone.warnings if "is iOS" in each or "snapshot" in each} == {
        f"{at_the_root.url}app-worker.js is iOS: true",
        f"{at_the_root.url}snapshot-worker.js is iOS: true",
    }

    # A snapshot that cannot be used must cost time only.
    app.page.evaluate(
        """async () => {
            const cache = await caches.open((await caches.keys())[0]);
            const [key] = await cache.keys("snapshot", { ignoreSearch: true });
            await cache.put(key, new Response("damaged"));
        }"""
    )
    app.page.reload()
    started(app.page).tap("More", "Blank sheet", "Print sheet")
    assert app.page.wait_for_function("() => window.shared").json_value() == [
        "application/pdf",
        "%PDF-",
    ]
    assert any("without the snapshot" in warning for warning in phone.warnings)


def lose(site, name, folder):
    site.folder = shutil.copytree(site.folder, folder, ignore=shutil.ignore_patterns(name))


def test_an_offline_copy_that_fails_says_so_and_is_tried_again(phone, site, built, tmp_path):
    lose(site, "statistics.zip", tmp_path / "site")
    app = phone.start().open(site.url)
    app.sees("needs a connection to start")
    site.folder = built()
    app.page.evaluate("dispatchEvent(new Event('online'))")
    app.sees(READY)


@pytest.mark.parametrize("lost", ["app.zip", "app-worker.js", "main.dart.*"])
def test_a_start_that_fails_says_so(phone, site, tmp_path, lost):
    lose(site, lost, tmp_path / "site")
    page = phone.start().context.new_page()
    page.goto(site.url)
    expect(page.get_by_role("alert")).to_contain_text("Scorekeeper could not start")
    phone.errors.clear()


@pytest.mark.usefixtures("visited")
def test_on_an_iphone_the_matches_move_from_safari_to_the_home_screen(phone, site, devices, store):
    phone.start(permissions=["clipboard-read", "clipboard-write"])
    phone.context.add_init_script("navigator.standalone = false")
    safari = phone.open(site.url)
    safari.tap("Install Scorekeeper")
    safari.sees("Add to Home Screen")
    store.start(match_from(WORKED))
    put_in_browser(safari.page, store.folder.path)
    safari.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    safari.tap("Close", "Keep them", "Copy my matches")
    safari.sees("Copied")
    copied = safari.page.evaluate("navigator.clipboard.readText()")
    safari.tap("Close")
    safari.does_not_see("Keep them")
    safari.page.close()

    page = devices.open("about:blank")
    page.add_init_script("navigator.standalone = true")
    page.goto(site.url)
    installed = started(page)
    installed.tap("Bring matches from Safari")
    installed.write("Paste them here", copied)
    installed.tap("Show the matches", "Add to the history")
    installed.sees("Nathan wins")
    installed.go_to("/")
    installed.sees("Same table again")
    for offer in ("Safari", INSTALL):
        installed.does_not_see(offer)

import os
import shutil
from collections import defaultdict
from contextlib import ExitStack
from functools import cache

import pytest
from filelock import FileLock
from playwright.sync_api import Error, sync_playwright

from scorekeeper.history.store import open_store
from tests.browser.engines import ENGINES, launch
from tests.browser.guest_page import GuestPage
from tests.browser.harness import SMALLEST_PHONE, Devices, NoBrowser, launch_options
from tests.browser.phone import Phone
from tests.browser.static_site import StaticSite, build_site, wait_for_snapshot
from tests.browser.window import Window
from tests.serving import Server


def _give_up(error):
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    give_up(f"No browser: {str(error).splitlines()[0]}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """A failure that comes only now and then must explain itself the first time."""
    try:
        return (yield)
    except Exception as error:
        if "devices" in item.funcargs:
            error.add_note(item.funcargs["devices"].describe())
        for each in item.funcargs.get("guest_devices", {}).values():
            error.add_note(each.describe())
        raise


@pytest.fixture(scope="module")
def playwright():
    """Per module, since it holds this thread's event loop, which other tests need."""
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def launched(playwright):
    """`launched(drawn)` is this module's Chromium of that kind."""
    with ExitStack() as running:

        @cache
        def start(drawn):
            try:
                options = launch_options(playwright, drawn, timed=False)
                return running.enter_context(playwright.chromium.launch(**options))
            except (NoBrowser, Error) as error:
                _give_up(error)

        yield start


@pytest.fixture(scope="module")
def browser(launched):
    return launched(False)


@pytest.fixture
def store(tmp_path):
    """The data that `server` serves, for setting the scene and for checking what was kept."""
    return open_store(tmp_path / "data")


@pytest.fixture
def server(store):
    """A running app. A traceback in its log fails the test."""
    with Server(store.folder.path) as running:
        yield running


@pytest.fixture
def devices(launched, request):
    """`devices.open(url, size=, scheme=, locale=)`. A request to another host fails the test."""
    marker = request.node.get_closest_marker("drawn")
    drawn = marker is not None
    opened = Devices(launched(drawn), drawn, still=drawn and marker.kwargs.get("still", False))
    yield opened
    opened.close()
    assert opened.outside_requests() == []


@pytest.fixture(scope="module")
def guest_devices(browser):
    """By locale. A device takes longer to start than most tests of the guests' page take."""
    by_locale = defaultdict(lambda: Devices(browser, drawn=False))
    yield by_locale
    for each in by_locale.values():
        each.close()


@pytest.fixture
def open_guest(guest_devices):
    """`open_guest(link, size=, locale=)` opens it in Chromium, on a device of its own."""
    guests = []

    def open_link(link, size=SMALLEST_PHONE, locale="en-US"):
        devices, taken = guest_devices[locale], [each.page for each in guests]
        unused = [each.pages[0] for each in devices.contexts if each.pages[0] not in taken]
        page = unused[0] if unused else devices.open("about:blank", locale=locale)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        guests.append(GuestPage(page))
        return guests[-1].open(link)

    yield open_link
    for guest in guests:
        guest.leave()
    assert [error for each in guests for error in each.errors] == []
    assert [url for each in guest_devices.values() for url in each.outside_requests()] == []


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def open_window():
    """`open_window(engine, locale=)` is this module's WebKit or Firefox of that kind."""
    with ExitStack() as running:

        @cache
        def start(engine, **options):
            try:
                return Window(running.enter_context(launch(engine, drawn=False, **options)))
            except NoBrowser as error:
                _give_up(error)

        yield start


@pytest.fixture
def window(open_window, engine):
    """A test that asks for this runs once in WebKit and once in Firefox."""
    yield (shared := open_window(engine))
    shared.leave()


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds the phone app at the first call, once for all the processes of a run."""
    own = tmp_path_factory.getbasetemp()
    site = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "site"

    def build():
        with FileLock(site.with_suffix(".lock")):
            if not site.exists():
                build_site(site.with_suffix(".new")).rename(site)
        return site

    return build


@pytest.fixture(scope="session")
def static_host():
    """One address for all the tests, since what a phone has stored belongs to it."""
    with StaticSite(None, "/games/scorekeeper/") as serving:
        yield serving


@pytest.fixture
def site(browser, built, static_host):
    """The phone app, published."""
    static_host.folder, static_host.answers, static_host.reachable = built(), [], True
    return static_host


@pytest.fixture
def phone(playwright, devices, tmp_path):
    in_hand = Phone(playwright, devices, tmp_path / "profile")
    yield in_hand
    if in_hand.context:
        in_hand.context.close()
        shutil.rmtree(in_hand.profile)
    assert in_hand.errors == []


@pytest.fixture
def visited(playwright, browser, site, phone, tmp_path_factory):
    """The phone has the offline copy and the snapshot already, which spares a first start."""
    profile = tmp_path_factory.getbasetemp() / "visited"
    if not profile.exists():
        devices = Devices(browser, drawn=False)
        visitor = Phone(playwright, devices, tmp_path_factory.mktemp("visiting"))
        wait_for_snapshot(visitor.start().open(site.url).page)
        devices.close()
        assert (visitor.errors, devices.outside_requests()) == ([], [])
        visitor.profile.rename(profile)
        site.answers.clear()
    shutil.copytree(profile, phone.profile, ignore=shutil.ignore_patterns("Cache"))

import os
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import Error, sync_playwright

from scorekeeper.history.store import open_store
from tests.browser.engines import ENGINES, launch
from tests.browser.harness import Devices, NoBrowser, launch_options
from tests.browser.static_site import build_site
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
        raise


@pytest.fixture(scope="module")
def playwright():
    """Per module, since it holds this thread's event loop, which other tests need."""
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright):
    try:
        launched = playwright.chromium.launch(**launch_options(playwright))
    except (NoBrowser, Error) as error:
        _give_up(error)
    yield launched
    launched.close()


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
def devices(browser):
    """`devices.open(url, size=, scheme=, locale=)`. A request to another host fails the test."""
    opened = Devices(browser)
    yield opened
    opened.close()
    assert opened.outside_requests() == []


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def open_window(engine):
    """`open_window(size=, locale=)` starts WebKit or Firefox, each time as another device."""
    with ExitStack() as running:

        def start(**options):
            try:
                return Window(running.enter_context(launch(engine, **options)))
            except NoBrowser as error:
                _give_up(error)

        yield start


@pytest.fixture
def window(open_window):
    """A test that asks for this runs once in WebKit and once in Firefox."""
    return open_window()


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds the phone app at the first call, so that a run without browsers never does."""
    folder = tmp_path_factory.mktemp("site")
    yield cache(lambda: build_site(folder))
    shutil.rmtree(folder)

"""The app is served from the test's own process, which saves starting one for each test."""

import pytest
from playwright.sync_api import expect

from scorekeeper.platforms.serving.listener import open_port
from tests.browser.driver import App
from tests.browser.harness import PHONE, Devices
from tests.local import LocalApp
from tests.serving import wait_until


@pytest.fixture
def local(store):
    """`local.open(route)` is a screen that needs no browser."""
    with LocalApp(store.folder.path) as app:
        yield app


@pytest.fixture
def url(local):
    with open_port("127.0.0.1", 0) as port:
        return local.serve(port)


@pytest.fixture
def open_app(url, devices):
    """`open_app(route, size=, scheme=, locale=)` loads the app on a device of its own."""
    return lambda route="/", **options: App(devices.open(url + route, **options))


@pytest.fixture(scope="module")
def tab(browser):
    """The devices and the port of `show`. Between two tests, the page waits at this port."""
    devices = Devices(browser, drawn=False)
    with open_port("127.0.0.1", 0) as port:
        yield devices, port
        devices.close()


@pytest.fixture
def show(tab, local, request):
    """`show(route, size=)` is like `open_app`, but on a page that the module's tests share.

    Flutter then starts only once. The page comes to each test's app as after a restart.
    """
    devices, port = tab
    # For the description of a failure.
    request.node.funcargs["devices"] = devices

    def shown(route, size=PHONE):
        url = local.serve(port)
        page = devices.contexts[0].pages[0] if devices.contexts else devices.open(url)
        app = App(page)
        app.resize(size)
        wait_until(lambda: local.pages_drawn)
        expect(page.locator("#offline")).to_be_hidden()
        app.visit(route)
        return app

    yield shown
    assert devices.outside_requests() == []

"""Flutter draws on one thread, since its second one freezes the page now and then."""

from tests.browser.phone import started
from tests.browser.static_site import StaticSite

ISOLATING = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
}
THREADS = "_flutter_skwasmInstance.wasmExports.skwasm_isMultiThreaded() ? 2 : 1"


def test_the_served_app_draws_on_one_thread_even_where_two_are_allowed(devices, server):
    def isolate(route):
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | ISOLATING)

    # A page that a route has answered counts as public, and must ask to reach this machine.
    page = devices.open("about:blank", permissions=["local-network-access"])
    page.context.route(f"{server.url}/**", isolate)
    page.goto(server.url)
    app = started(page)
    app.sees("New match")
    assert app.page.evaluate("crossOriginIsolated")
    assert app.page.evaluate(THREADS) == 1


def test_the_phone_app_draws_on_one_thread_even_where_its_host_allows_two(devices, built):
    with StaticSite(built(), headers=ISOLATING) as site:
        app = started(devices.open(site.url))
        app.tap("New match")
        app.sees("Start match")
        assert app.page.evaluate("crossOriginIsolated")
        assert app.page.evaluate(THREADS) == 1

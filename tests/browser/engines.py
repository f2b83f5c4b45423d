"""WebKit, the engine of every iPhone, and Firefox, driven by Selenium and kept to loopback."""

import os
import shutil
import socketserver
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.browser.harness import NoBrowser

# Naming each program keeps Selenium Manager from running at all. These hold it back if it does.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

ENGINES = ("webkit", "firefox")
# Firefox makes no narrower window.
WINDOW = (500, 900)
# WebKit never answers a script that it gets while it moves the page to another process.
ANSWER_S = 45
# As in Chromium, most tests can do without pixels, animations and optimised WebAssembly.
_UNDRAWN_WEBKIT = {"GALLIUM_NOOP": "1", "JSC_useOMGJIT": "false"}
_UNDRAWN_FIREFOX = {
    "layout.css.devPixelsPerPx": "0.5",
    "ui.prefersReducedMotion": 1,
    "javascript.options.wasm_optimizingjit": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


def _program(package, *candidates):
    for candidate in candidates:
        if path := shutil.which(candidate):
            return path
    raise NoBrowser(f"{Path(candidates[0]).name} was not found. It comes with {package}")


class _Refusal(socketserver.StreamRequestHandler):
    def handle(self):
        while self.rfile.readline().strip():
            pass
        self.wfile.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")


@contextmanager
def _dead_end():
    """A proxy for every address but 127.0.0.1, which passes nothing on."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Refusal) as server:
        server.daemon_threads = True
        threading.Thread(target=partial(server.serve_forever, 0.05), daemon=True).start()
        address = f"127.0.0.1:{server.server_address[1]}"
        try:
            yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        finally:
            server.shutdown()


@contextmanager
def _virtual_screen():
    """Yields its DISPLAY. WebKitGTK has no headless mode."""
    command = [_program("Debian's xvfb", "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    command += ["-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


def _webkit(cleanup, proxy, environment, drawn):
    package = "Debian's webkit2gtk-driver"
    driver = _program(package, "WebKitWebDriver")
    shells = sorted(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), reverse=True)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _program(package, "MiniBrowser", *map(str, shells))
    options.add_argument("--automation")
    options.proxy, options.page_load_strategy = proxy, "none"
    screen = {"DISPLAY": cleanup.enter_context(_virtual_screen()), "GDK_BACKEND": "x11"}
    if not drawn:
        settings = Path(environment["HOME"], ".config/gtk-3.0/settings.ini")
        settings.parent.mkdir(parents=True)
        settings.write_text("[Settings]\ngtk-enable-animations = false\n")
        environment |= _UNDRAWN_WEBKIT
    service = webdriver.WebKitGTKService(driver, env=environment | screen)
    return webdriver.WebKitGTK(options, service)


def _firefox(_cleanup, proxy, environment, drawn):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("Debian's firefox-esr", "firefox-esr", "firefox")
    driver = _program("conda-forge's geckodriver", "geckodriver")
    options.add_argument("--headless")
    options.proxy, options.page_load_strategy = proxy, "none"
    options.set_preference("network.dns.native-is-localhost", True)
    options.set_preference("network.proxy.allow_hijacking_localhost", True)
    options.set_preference("network.proxy.failover_direct", False)
    if not drawn:
        options.preferences.update(_UNDRAWN_FIREFOX)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver, env=environment))


@contextmanager
def launch(engine, *, size=WINDOW, locale="en_US.UTF-8", drawn=True):
    """A WebDriver on a new device: nothing is stored or cached. Its `get` does not wait."""
    with ExitStack() as cleanup:
        home = cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("XDG_", "LC_", "LANG")) and not name.lower().endswith("_proxy")
        } | {"HOME": home, "LANG": locale}
        start = {"webkit": _webkit, "firefox": _firefox}[engine]
        driver = start(cleanup, cleanup.enter_context(_dead_end()), environment, drawn)
        cleanup.callback(driver.quit)
        driver.command_executor.client_config.timeout = ANSWER_S
        driver.set_window_size(*size)
        yield driver

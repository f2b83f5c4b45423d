"""A device without a browser: it fetches pages, and uses the app through Flet's protocol."""

import io
import re
from contextlib import suppress
from http.client import HTTPConnection
from threading import RLock, Thread
from time import monotonic, sleep
from urllib.parse import urlsplit

import msgpack
from pypdf import PdfReader
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from scorekeeper.app.shell.taps import DOUBLE_TAP_SECONDS
from tests import controls
from tests.matches import WORKED
from tests.serving import wait_until

REGISTER, PATCH, EVENT, UPDATE, CALL, CRASHED = range(1, 7)
PHONE, SMALL_PHONE, LAPTOP = (390, 844), (360, 640), (1280, 800)


def fetch(url, method="GET", body=None, **headers):
    """The response, with its `body`. The path goes as it is, and a redirect is not followed."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=30)
    try:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        path = (parts.path or "/") + (parts.query and f"?{parts.query}")
        connection.request(method, path, body, named)
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


def cookie_from(link, **headers):
    return fetch(link, **headers).headers["Set-Cookie"].split(";")[0]


def pdf_text(content):
    return "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)


def _holds(words, wanted):
    if isinstance(wanted, re.Pattern):
        return any(map(wanted.search, words))
    return any(controls.one_line(wanted) in each for each in words)


class Remote:
    """A screen of a running server, with the words of `tests.browser.driver.App`.

    Only what is visible and on top can be seen, and only what is enabled can be tapped. `taps`
    counts what a tap budget counts. `tests.local` opens one without a server, which is quicker.
    Raises websockets' InvalidStatus when it is turned away. `origin=None` sends none.
    """

    patience = 20

    def __init__(self, url, *, origin="own", language="en", resume="", cookie=None, size=PHONE):
        parts = urlsplit(url)
        self._connecting = connect(
            f"ws://{parts.netloc}/ws",
            origin=f"http://{parts.netloc}" if origin == "own" else origin,
            additional_headers={"Cookie": cookie} if cookie else None,
            proxy=None,
            max_size=None,
        )
        self.socket = self._connecting.__enter__()
        self._register(language, resume, size, route=parts.path or "/", web=True)

    def _register(self, language, resume, size, **screen):
        self.page, self.session_id, self.closed, self.crash = {}, None, False, None
        self.route, self.taps = screen["route"], 0
        self.calls, self.heard, self.downloads = [], [], []
        self._language, self._lock, self._focused = language, RLock(), None
        screen |= {"width": size[0], "height": size[1]}
        self.send(REGISTER, session_id=resume, page_name="", page=screen)
        self._start_listening()

    def send(self, action, **body):
        self.socket.send(b"\x00" + msgpack.packb([action, body]))

    def _event(self, target, name, data=None):
        self.send(EVENT, target=target, name=name, data=data)

    def _start_listening(self):
        Thread(target=self._listen, daemon=True).start()
        wait_until(lambda: self.session_id or self.closed)

    def _listen(self):
        with suppress(ConnectionClosed, OSError):
            for packet in self.socket:
                self._receive(packet)
        self.closed = True

    def _receive(self, packet):
        action, body = msgpack.unpackb(packet[1:], strict_map_key=False)
        with self._lock:
            if action == REGISTER:
                self.page, self.session_id = body["page_patch"], body["session_id"]
            elif action == PATCH:
                found = (each for each in controls.controls(self.page) if each["_i"] == body["id"])
                if target := next(found, None):
                    controls.apply_patch(target, body["patch"])
            elif action == CRASHED:
                self.crash = body["message"]
            elif action == CALL:
                self._answer(body)

    def _answer(self, call):
        name, given, result, error = call["name"], call.get("args"), None, None
        self.calls.append(name)
        if name == "get_device_info":
            language, _dash, country = self._language.partition("-")
            locale = {"language_code": language, "country_code": country or None}
            result = {"browser_name": "chrome", "locales": [locale]}
            # A stand-in for a native app cannot describe its device.
            error = None if language else "No device"
        elif name == "share_files":
            result = {"status": "success", "raw": ""}
        elif name == "save_file":
            self.downloads.append(given["src_bytes"])
        elif name == "announce_message":
            self.heard.append(given["message"])
        elif name == "push_route":
            self._report_route(given["route"])
        ids = {key: call[key] for key in ("control_id", "call_id")}
        self.send(CALL, **ids, result=result, error=error)

    def _report_route(self, route):
        self.route = route
        self.send(UPDATE, id=self.page["_i"], props={"route": route})
        self._event(self.page["_i"], "route_change", {"route": route})

    def settle(self):
        """Wait until the app has nothing left to do, which cannot be told over a network."""

    def _read(self, read):
        self.settle()
        with self._lock:
            return read(self.page)

    def _wait_for(self, read, wanted):
        deadline = monotonic() + self.patience
        while not (found := self._read(read)):
            if monotonic() > deadline:
                words = "\n".join(dict.fromkeys(self._read(controls.words)))
                raise AssertionError(f"No {wanted} at {self.route}:\n{words}")
            sleep(0.01)
        return found

    @property
    def text(self):
        """Every text that was sent, within reach or not."""
        return self._read(lambda page: "\n".join(controls.texts(page)))

    def sees(self, *texts):
        """Each is part of a text or of a button's name, or a compiled pattern."""
        for text in texts:
            self._wait_for(lambda page, text=text: _holds(controls.words(page), text), repr(text))

    def hears(self, text):
        self._wait_for(lambda _page: _holds(self.heard, text), f"announcement {text!r}")

    def selected(self):
        def read(page):
            found = controls.controls(page, controls.out_of_reach)
            return [next(controls.texts(each)) for each in found if each.get("selected")]

        return self._read(read)

    def buttons(self):
        """The names of all of them, enabled or not."""
        return self._read(lambda page: list(map(controls.name_of, controls.buttons(page))))

    def tappable(self):
        """The name and the id of each enabled button."""
        enabled = (each for each in self._read(controls.buttons) if not each.get("disabled"))
        return [(controls.name_of(each), each["_i"]) for each in enabled]

    def headings(self):
        return self._read(controls.headings)

    def picture(self, label):
        """The bytes of the image that a screen reader calls this."""
        shown = controls.controls(self._read(lambda page: page), controls.out_of_reach)
        return next(each["src"] for each in shown if each.get("semantics_label") == label)

    def row(self, start):
        """Stands for a name that goes on after `start`, such as a menu row with a second line."""
        return re.compile("^" + re.escape(start))

    def _named(self, buttons, name):
        if isinstance(name, re.Pattern):
            return [each for each in buttons if name.search(controls.name_of(each))]
        return [each for each in buttons if controls.name_of(each) == controls.one_line(name)]

    def _pick(self, buttons, name):
        """The last with this name, or else with this text on it."""
        named = self._named(buttons, name)
        found = named or [each for each in buttons if name in controls.texts(each)]
        return next((each for each in reversed(found) if not each.get("disabled")), None)

    def _button(self, name):
        def read(page):
            return self._pick(controls.buttons(page), name)

        return self._wait_for(read, f"button {name!r}")

    def button(self, name):
        """The id of the button with this name or compiled pattern, once it can be tapped."""
        return self._button(name)["_i"]

    def sees_button(self, *names):
        for name in names:
            self._button(name)

    def click(self, control_id):
        """Without looking at the screen, before or after."""
        self._event(control_id, "click")

    def tap(self, *names):
        for name in names:
            self.click(self.button(name))
            self.taps += 1
            self.settle()

    def tap_row(self, start):
        self.tap(self.row(start))

    def field(self, label):
        """The text field, whose "value" is what it holds."""

        def read(page):
            return [each for each in controls.fields(page) if each.get("label") == label]

        return self._wait_for(read, f"field {label!r}")[-1]

    def write(self, label, text):
        """Replace what a text field holds."""
        field = self.field(label)
        with self._lock:
            field["value"], self._focused = text, field["_i"]
        self.send(UPDATE, id=field["_i"], props={"value": text})
        self._event(field["_i"], "change", text)
        self.settle()

    def keys(self, *keys):
        """As Flutter names them, or like "Control+Z". Enter also submits the field written in."""
        for key in keys:
            name = key.removeprefix("Control+")
            held = {"ctrl": name != key, "shift": False, "alt": False, "meta": False}
            self._event(self.page["_i"], "keyboard_event", {"key": name, **held})
            for field in self._read(controls.fields):
                if key == "Enter" and field["_i"] == self._focused:
                    self._event(field["_i"], "submit", field.get("value", ""))
            self.settle()

    def submit(self, label, text):
        self.write(label, text)
        self.keys("Enter")

    def go_to(self, route):
        """Change the address without loading the page again, as Forward does."""
        self.settle()
        self._report_route(route)
        self.settle()

    def resize(self, size):
        size = {"width": size[0], "height": size[1]}
        self.send(UPDATE, id=self.page["_i"], props=size)
        self._event(self.page["_i"], "resize", size)
        self.settle()

    def download(self, *names):
        before = len(self.downloads)
        self.tap(*names)
        return self._wait_for(lambda _page: self.downloads[before:], "download")[0]

    def upload(self, name, path):
        action, content = self._button(name)["action"], path.read_bytes()
        assert action["method"] == "pick_files" and action["args"]["with_data"]
        file = {"id": 0, "name": path.name, "size": len(content), "bytes": content}
        self._event(action["service_id"], "result", {"files": [file]})
        self.taps += 1
        self.settle()

    def add_player(self, name):
        self.submit("Player name", name)
        self.sees_button(f"Remove {name}")
        assert not self.field("Player name").get("value")

    def start_match(self, names):
        self.tap("New match")
        for name in names:
            self.add_player(name)
        self.tap("Start match")
        self.sees_button("Enter round")

    def type_round(self, scores):
        """Every score of the open round, up to but not including Save round."""
        for position, points in enumerate(scores, 1):
            self.tap(*str(abs(points)), *(["Change sign"] if points < 0 else []))
            if position < len(scores):
                self.tap("Next")

    def play_round(self, scores):
        self.tap("Enter round")
        self.type_round(scores)
        self.tap("Save round")
        self.sees_button("Undo")

    def link(self, kind="join"):
        """The address of this kind that the Share screen shows."""
        self.sees(f"/{kind}/")
        return re.search(rf"http://\S+/{kind}/\S+", self.text)[0]

    def share_table(self):
        """From a scoreboard. Returns the players' link."""
        self.tap("Share table")
        return self.link()

    def close(self):
        self._connecting.__exit__(None, None, None)


def owner_of(server):
    """A screen that came in at the address which the server printed."""
    cookie = cookie_from(server.address) if "secret=" in server.address else None
    return Remote(server.url, cookie=cookie)


def play_worked_match(screen):
    """From Home to the end screen, key by key."""
    names, *rounds = (line.split() for line in WORKED.strip().splitlines())
    screen.tap("New match")
    for name in names:
        screen.submit("Player name", name)
        screen.sees(f"Remove {name}")
    screen.tap("Start match")
    for number, scores in enumerate(rounds, 1):
        screen.tap("Enter round")
        # The scoreboard has buttons with digits too.
        screen.sees("Backspace")
        for name, points in zip(names, scores, strict=True):
            screen.tap(*points)
            screen.sees(f"{name}: {points},")
            screen.tap("Save round" if name == names[-1] else "Next")
        screen.sees(f"After round {number}" if number < len(rounds) else "Nathan wins")


class _Framed:
    """The socket between a native app's two halves, where each packet follows its length."""

    def __init__(self, connection):
        self._connection, self._incoming = connection, connection.makefile("rb")

    def send(self, packet):
        self._connection.sendall(len(packet).to_bytes(4, "little") + packet)

    def __iter__(self):
        with self._incoming:
            while length := self._incoming.read(4):
                yield self._incoming.read(int.from_bytes(length, "little"))


class NativeRemote(Remote):
    """The Flutter half of an Android app, on a connected socket."""

    def __init__(self, connection):
        self.socket = _Framed(connection)
        self._register("", "", PHONE, route="/", platform="android")

    def click(self, control_id):
        """Never the second half of a double tap, however late the app saw the first."""
        sleep(DOUBLE_TAP_SECONDS)
        super().click(control_id)

    def becomes(self, *states):
        for state in states:
            self._event(self.page["_i"], "app_lifecycle_state_change", {"state": state})

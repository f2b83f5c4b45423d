"""A device without a browser: it fetches pages, and follows a screen over Flet's websocket."""

import re
from contextlib import suppress
from http.client import HTTPConnection
from threading import RLock, Thread
from time import sleep
from urllib.parse import urlsplit

import msgpack
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from scorekeeper.app.shell.taps import DOUBLE_TAP_SECONDS
from tests.matches import WORKED
from tests.serving import wait_until

REGISTER, PATCH, EVENT, CALL, CRASHED = 1, 2, 3, 5, 6
REPLACE, ADD, REMOVE, MOVE = range(4)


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


def _controls(node):
    if isinstance(node, dict) and "_c" in node:
        yield node
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _controls(child)


def _texts(node):
    for control in _controls(node):
        for name in ("value", "label", "semantics_label"):
            if isinstance(control.get(name), str):
                yield control[name]


def _apply(root, patch):
    paths = {}

    def read_paths(node, path):
        paths[node[0]] = path
        for key, child in (node[1] if len(node) > 1 else {}).items():
            read_paths(child, [*path, key])

    def find(number):
        node = root
        for key in paths[number]:
            node = node[key]
        return node

    read_paths(patch[0], [])
    for operation, number, key, *rest in patch[1:]:
        target = find(number)
        if operation == MOVE:
            rest, (number, key) = [target.pop(key)], rest
            target = find(number)
        if operation == REMOVE:
            target.pop(key)
        elif operation != REPLACE and isinstance(target, list):
            target.insert(key, rest[0])
        else:
            target[key] = rest[0]


class Remote:
    """Raises websockets' InvalidStatus when it is turned away. `origin=None` sends none."""

    def __init__(self, url, *, origin="own", language="en", resume="", cookie=None):
        parts = urlsplit(url)
        self._connecting = connect(
            f"ws://{parts.netloc}/ws",
            origin=f"http://{parts.netloc}" if origin == "own" else origin,
            additional_headers={"Cookie": cookie} if cookie else None,
            proxy=None,
            max_size=None,
        )
        self.socket = self._connecting.__enter__()
        self._register(language, resume, route=parts.path or "/", web=True)

    def _register(self, language, resume, **screen):
        self.page, self.session_id, self.closed, self.crash = {}, None, False, None
        self.calls, self._language, self._lock = [], language, RLock()
        screen |= {"width": 390, "height": 844}
        self.send(REGISTER, session_id=resume, page_name="", page=screen)
        Thread(target=self._listen, daemon=True).start()
        wait_until(lambda: self.session_id or self.closed)

    def send(self, action, **body):
        self.socket.send(b"\x00" + msgpack.packb([action, body]))

    def _listen(self):
        with suppress(ConnectionClosed, OSError):
            for packet in self.socket:
                with self._lock:
                    self._receive(*msgpack.unpackb(packet[1:], strict_map_key=False))
        self.closed = True

    def _receive(self, action, body):
        if action == REGISTER:
            self.page, self.session_id = body["page_patch"], body["session_id"]
        elif action == PATCH:
            if target := next((c for c in _controls(self.page) if c["_i"] == body["id"]), None):
                _apply(target, body["patch"])
        elif action == CRASHED:
            self.crash = body["message"]
        elif action == CALL:
            self.calls.append(body["name"])
            device = {"browser_name": "chrome", "locales": [{"language_code": self._language}]}
            shared = {"status": "success", "raw": ""}
            result = {"get_device_info": device, "share_files": shared}.get(body["name"])
            ids = {key: body[key] for key in ("control_id", "call_id")}
            # A stand-in for a native app cannot describe its device.
            error = "No device" if result is device and not self._language else None
            self.send(CALL, **ids, result=result, error=error)

    @property
    def text(self):
        with self._lock:
            return "\n".join(_texts(self.page))

    def sees(self, text):
        try:
            return wait_until(lambda: text in self.text, 20)
        except AssertionError:
            raise AssertionError(f"No {text!r} on this screen:\n{self.text}") from None

    def selected(self):
        with self._lock:
            return [next(_texts(each)) for each in _controls(self.page) if each.get("selected")]

    def button(self, label):
        """The id of the last button with this text on it, once there is one."""

        def find():
            with self._lock:
                buttons = [each for each in _controls(self.page) if each.get("on_click")]
                return [each["_i"] for each in buttons if label in _texts(each)]

        return wait_until(find, 20)[-1]

    def click(self, control_id):
        self.send(EVENT, target=control_id, name="click", data=None)

    def tap(self, *labels):
        for label in labels:
            self.click(self.button(label))

    def submit(self, label, text):
        """Type into a field, and press Enter."""

        def find():
            with self._lock:
                fields = (each for each in _controls(self.page) if each["_c"] == "TextField")
                return [each["_i"] for each in fields if each.get("label") == label]

        field = wait_until(find, 20)[-1]
        self.send(EVENT, target=field, name="change", data=text)
        self.send(EVENT, target=field, name="submit", data=text)

    def share_table(self):
        """From a scoreboard. Returns the players' link."""
        self.tap("Share table")
        self.sees("/join/")
        return re.search(r"http://\S+", self.text)[0]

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
        self._register("", "", route="/", platform="android")

    def click(self, control_id):
        """Slowly enough not to be the first half of a double tap."""
        super().click(control_id)
        sleep(DOUBLE_TAP_SECONDS + 0.1)

    def becomes(self, *states):
        for state in states:
            event = {"name": "app_lifecycle_state_change", "data": {"state": state}}
            self.send(EVENT, target=self.page["_i"], **event)

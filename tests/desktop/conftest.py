import asyncio
from inspect import isawaitable
from threading import Thread

import pytest

from scorekeeper.history.store import open_store
from scorekeeper.platforms.desktop.sharing.hosting import Hosting
from scorekeeper.play.sharing import Network
from tests.matches import match_from
from tests.remote import Remote, cookie_from


class SharedTable:
    """Ann, Bob and Cy's match, shared on loopback from an event loop in another thread."""

    def __init__(self, data_dir):
        self.store = open_store(data_dir)
        self.id = self.store.start(match_from("Ann Bob Cy")).id
        self._loop = asyncio.new_event_loop()
        Thread(target=self._loop.run_forever, daemon=True).start()
        self._phones = []
        self.hosting = None
        self.restart()
        self.share()

    def on_loop(self, action, *arguments):
        async def run():
            result = action(*arguments)
            return await result if isawaitable(result) else result

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(30)

    def restart(self):
        if self.hosting:
            self.on_loop(self.hosting.pause)
        self.hosting = Hosting(self.store, Network("127.0.0.1"), usual_port=0)

    def share(self):
        self.on_loop(self.hosting.share, self.id, "127.0.0.1")
        self.site = self.links.play_link.split("/join/")[0]

    @property
    def links(self):
        return self.on_loop(self.hosting.open_table)

    @property
    def match(self):
        return self.store.load(self.id)

    def phone(self, cookie=None, route="/", **options):
        cookie = cookie or cookie_from(self.links.play_link)
        phone = Remote(self.site + route, cookie=cookie, **options)
        phone.cookie = cookie
        self._phones.append(phone)
        return phone

    def seated(self, name):
        phone = self.phone()
        phone.tap(name)
        phone.sees("Save score")
        return phone

    def close(self):
        for phone in self._phones:
            phone.close()
        self.on_loop(self.hosting.pause)
        self._loop.call_soon_threadsafe(self._loop.stop)


@pytest.fixture
def table(tmp_path, caplog):
    shared = SharedTable(tmp_path / "data")
    yield shared
    shared.close()
    assert [each.getMessage() for each in caplog.get_records("call") if each.exc_info] == []

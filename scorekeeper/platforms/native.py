"""The apps that `flet build` makes, for phones and for desktops."""

import os

import flet as ft

from scorekeeper.history.store import open_store
from scorekeeper.play.store import AsyncStore
from scorekeeper.ui.app import start
from scorekeeper.ui.shell.host import Host


class NativePhone(Host):
    remind_to_back_up = True

    async def deliver(self, page: ft.Page, name: str, content: bytes) -> bool:
        """The share sheet prints, sends and saves."""
        # An iPad shows the sheet as a popover, which needs a place.
        middle = ft.Offset((page.width or 0) / 2, (page.height or 0) / 2)
        file = ft.ShareFile.from_bytes(content, name=name)
        try:
            shared = await ft.Share().share_files([file], share_position_origin=middle)
        except RuntimeError:
            # Flet makes an empty rectangle of that place, which share_plus 12 refuses there.
            return await super().deliver(page, name, content)
        return shared.status is not ft.ShareResultStatus.DISMISSED


async def main(page: ft.Page) -> None:
    store = AsyncStore(open_store(os.environ.get("FLET_APP_STORAGE_DATA")))
    on_phone = page.platform in (ft.PagePlatform.ANDROID, ft.PagePlatform.IOS)
    await start(page, NativePhone(store) if on_phone else Host(store))

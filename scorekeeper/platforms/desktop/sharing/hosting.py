"""The host's side of sharing: starting, resuming and stopping the guests' listener."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from scorekeeper.history.errors import StorageError
from scorekeeper.history.store import Store
from scorekeeper.i18n import _
from scorekeeper.platforms.desktop.listener import Listener, open_port
from scorekeeper.platforms.desktop.sharing.invitation import (
    FILE,
    Invitation,
    load_invitation,
    save_invitation,
)
from scorekeeper.platforms.desktop.sharing.networks import own_networks
from scorekeeper.platforms.desktop.sharing.shared_match import MAX_GUESTS, Table
from scorekeeper.play.sharing import Network, OpenTable
from scorekeeper.rules.errors import ScorekeeperError

# A guest only ever sends taps and the size of their screen.
MAX_MESSAGE = 16 * 1024
# A browser opens up to six connections for files, beside its websocket.
MAX_CONNECTIONS = 10 * MAX_GUESTS


class Hosting:
    """One table at a time. Nothing listens until `share` is called, even after a restart."""

    def __init__(self, store: Store, network: Network | None, usual_port: int) -> None:
        self._store = store
        self._network = network
        self._usual_port = usual_port
        self._table: Table | None = None
        self._listener: Listener | None = None
        self._switching = asyncio.Lock()

    def is_shared(self, match_id: str) -> bool:
        return self._table is not None and self._table.invitation.match_id == match_id

    def _invitation_to(self, match_id: str) -> Invitation | None:
        found = self._table.invitation if self._table else load_invitation(self._store.folder)
        return found if found and found.match_id == match_id else None

    def carry_over(self, match_id: str, rematch_id: str) -> None:
        if invitation := self._invitation_to(match_id):
            moved = replace(invitation, match_id=rematch_id)
            # The rematch is under way either way; unsaved, this costs a scan after a restart.
            with suppress(StorageError):
                if self._table:
                    self._table.put(moved)
                else:
                    save_invitation(self._store.folder, moved)

    def open_table(self) -> OpenTable | None:
        if self._table is None:
            return None
        invitation, clients = self._table.invitation, self._table.clients
        site = f"http://{invitation.address}:{invitation.port}"
        return OpenTable(
            match_id=invitation.match_id,
            address=invitation.address,
            play_link=f"{site}/join/{invitation.play_code}",
            watch_link=f"{site}/watch/{invitation.watch_code}",
            seated={player: phone in clients for player, phone in invitation.seats.items()},
            connected=len(clients),
        )

    def networks(self) -> list[Network]:
        return [self._network] if self._network else own_networks()

    def resumes_on(self, match_id: str) -> str | None:
        invitation = self._invitation_to(match_id)
        return invitation.address if invitation else None

    async def share(self, match_id: str, address: str) -> None:
        from scorekeeper.platforms.desktop.sharing.site import GuestSite

        async with self._switching:
            kept = self._invitation_to(match_id)
            if kept and self._table and kept.address == address:
                return
            # Cookies belong to an address, so on another one nobody could return to their seat.
            if kept is None or kept.address != address:
                kept = Invitation(match_id, address, self._usual_port)
            await self.pause()
            try:
                port = open_port(address, kept.port)
            except OSError as error:
                raise ScorekeeperError(
                    _("Cannot share on {address}: is this computer still on that network?").format(
                        address=address
                    )
                ) from error
            invitation = replace(kept, port=port.getsockname()[1])
            try:
                save_invitation(self._store.folder, invitation)
            except StorageError:
                port.close()
                raise
            self._table = Table(self._store, invitation)
            self._listener = Listener(
                GuestSite(self._table),
                port,
                max_message=MAX_MESSAGE,
                max_connections=MAX_CONNECTIONS,
            )
        self._store.notify(match_id)

    async def pause(self) -> None:
        """Stop listening, but keep the codes: the app is ending, not the evening."""
        table, listener, self._table, self._listener = self._table, self._listener, None, None
        if table and listener:
            table.close()
            await listener.close()
            self._store.notify(table.invitation.match_id)

    async def stop(self) -> None:
        async with self._switching:
            await self.pause()
            self._store.folder.remove(FILE)

    def renew_codes(self) -> None:
        if self._table:
            old = self._table.invitation
            self._table.put(Invitation(old.match_id, old.address, old.port))

    def free_seat(self, player: str) -> None:
        if self._table:
            seats = self._table.invitation.seats
            self._table.set_seats({each: seats[each] for each in seats if each != player})

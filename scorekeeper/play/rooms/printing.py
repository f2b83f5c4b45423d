"""The present stage of a room as a PDF."""

from scorekeeper.formats.sheet import Sheet
from scorekeeper.formats.sheet.room import Slip, render_stage
from scorekeeper.i18n import format_date
from scorekeeper.play.rooms.board import stage_name
from scorekeeper.rules.rooms.state import RoomState, TableState
from scorekeeper.rules.seating import default_end


def stage_sheets(state: RoomState, paper: str) -> Sheet:
    room = state.room

    def slip(table: TableState) -> Slip:
        end = default_end(room.game, len(table.players)) if room.usual_end else room.game.end
        end = table.in_play.game.end if table.in_play else end
        names = state.names(table.players)
        return Slip(room.table_name(table.number), names, end.describe(), end.rounds)

    about = f"{stage_name(state)} · {room.game.name} · {format_date(room.day)}"
    return render_stage(room.title, about, [slip(table) for table in state.tables], paper)

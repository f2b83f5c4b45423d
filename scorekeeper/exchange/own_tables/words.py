"""The words of an export that the writer and the readers share. They are never translated."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import name_key, tidy
from scorekeeper.base.progress import counted
from scorekeeper.exchange.table.cells import escape, unescape
from scorekeeper.exchange.table.workbook import CellValue, Text
from scorekeeper.games.definition import Game
from scorekeeper.games.fields import Field
from scorekeeper.games.house_rules import written
from scorekeeper.games.parts import Part
from scorekeeper.history.documents import FORMAT_VERSION
from scorekeeper.history.errors import NewerFile
from scorekeeper.i18n import _

MARK = f"scorekeeper {FORMAT_VERSION}"
CLOSING = "Final scoring"
CLOSING_BEGUN = "final scoring begun"

_MARK = re.compile(r"scorekeeper (\d{1,6})", re.IGNORECASE)
_LONGEST_CELL = 15_000
_GOES_ON = "…"


def not_understood(text: str) -> ScorekeeperError:
    return ScorekeeperError(_("“{text}” is not understood.").format(text=tidy(text)[:40]))


def is_mark(text: str) -> bool:
    """Whether this says that the table is ours."""
    return bool(_MARK.fullmatch(text))


def refuse_newer(details: Mapping[str, str]) -> None:
    found = _MARK.fullmatch(details.get("format", ""))
    if found and int(found[1]) > FORMAT_VERSION:
        raise NewerFile(_("This table comes from a newer Scorekeeper. Please update."))


def closing_label(count: int) -> str:
    """Of the first closing sheet, or of one that was filled to break a tie."""
    return CLOSING if count == 1 else f"{CLOSING} {count}"


def entered_label(round_label: str, part: Part, field: Field) -> str:
    """Such as "Entered in round 3: Bid". The id tells two fields of one name apart."""
    namesakes = {each.word for each in part.fields if name_key(each.name) == name_key(field.name)}
    name = f"{field.name} ({field.word})" if len(namesakes) > 1 else field.name
    place = f"round {round_label}" if round_label.isdecimal() else round_label.lower()
    return f"Entered in {place}: {name}{f' {field.member}' if field.member else ''}"


def write_rules(game: Game) -> str:
    """The house rules that are not at their default, as `--rule` takes them."""
    chosen = (rule.id for rule in game.rules if rule.id in game.chosen)
    return ", ".join(f"{name}={written(game.chosen[name])}" for name in chosen)


def read_rules(text: str) -> dict[str, str]:
    pairs = [each.partition("=") for each in re.split(r"[,;] ?(?=\w+ ?=)", text) if each]
    if not all(equals for _name, equals, _value in pairs):
        raise not_understood(text)
    return {name.strip(): value for name, _equals, value in pairs}


def in_short_cells(
    rows: Iterable[Sequence[CellValue]], columns: Sequence[int]
) -> Iterator[Sequence[CellValue]]:
    """A text in these columns that is too long for a spreadsheet goes on in the cell under it."""
    for row in rows:
        while long := [at for at in columns if at < len(row) and len(str(row[at])) > _LONGEST_CELL]:
            first, rest = list(row), list[CellValue]([row[0], *[None] * max(long)])
            for at in long:
                text, cut = str(row[at]), _LONGEST_CELL - len(_GOES_ON)
                first[at], rest[at] = Text(text[:cut] + _GOES_ON), Text(_GOES_ON + text[cut:])
            yield first
            row = rest
        yield row


def _joined(start: str, rest: str) -> str:
    return escape(unescape(start)[:-1] + unescape(rest)[1:])


def in_whole_cells(grid: Sequence[list[str]]) -> list[list[str]]:
    """The way back from `in_short_cells`."""
    rows: list[list[str]] = []
    for row in counted(grid):
        may_go_on = rows and rows[-1][0] == row[0] and _GOES_ON in "".join(row)
        pairs = list(zip(rows[-1], row, strict=True))[1:] if may_go_on else []
        rests = [(above, unescape(cell)) for above, cell in pairs if cell]
        if rests and all(above[-1:] == cell[0] == _GOES_ON for above, cell in rests):
            rows[-1] = [row[0], *(_joined(above, cell) if cell else above for above, cell in pairs)]
        else:
            rows.append(row)
    return rows

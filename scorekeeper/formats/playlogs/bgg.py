"""Reads the plays that BoardGameGeek's XML API lists."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from scorekeeper.formats.errors import foreign_file, naming
from scorekeeper.formats.ids import derived_id
from scorekeeper.formats.playlogs.plays import PlayLog, as_flag, as_int, as_text, direction
from scorekeeper.i18n import N_
from scorekeeper.rules.games import Game
from scorekeeper.rules.match import Finisher, Result

_REPEATED = N_("Entries that stand for several plays were taken as one play each: {count}.")
_OTHER_PAGES = N_("Plays on other pages of this list are not in this file: {count}.")


def read_bgg(root: Element, games: Sequence[Game]) -> PlayLog:
    if root.tag != "plays":
        raise foreign_file()
    log = PlayLog(games)
    alike: Counter[str] = Counter()
    for play in root.iterfind("play"):
        item = next((each.attrib for each in play.iterfind("item")), {})
        if game := log.game(as_int(item.get("objectid")), item.get("name", "")):
            if not (source := as_text(play.get("id"))):
                content = derived_id([sorted(each.attrib.items()) for each in play.iter()])
                alike[content] += 1
                source = f"{content} {alike[content]}"
            with naming(f"#{as_text(play.get('id') or play.get('date'))[:40]}"):
                log.add(_result(play, derived_id("bgg", source), game, log))
    # The API answers a page at a time, and `total` counts the plays of all pages.
    if (elsewhere := as_int(root.get("total")) - len(root.findall("play"))) > 0:
        log.doubts[_OTHER_PAGES] = elsewhere
    return log


def _result(play: Element, result_id: str, game: Game, log: PlayLog) -> Result:
    seats = tuple(_finisher(player, log) for player in play.iterfind("players/player"))
    if seats and as_int(play.get("quantity")) > 1:
        log.doubts[_REPEATED] += 1
    return Result(
        id=result_id,
        game=game,
        date=log.date(play.get("date")),
        place=play.get("location", ""),
        note=as_text(play.findtext("comments")),
        seats=seats,
        highest_wins=direction(game, seats),
        finished=not as_flag(play.get("incomplete")),
        ignored=as_flag(play.get("nowinstats")),
        minutes=as_int(play.get("length")),
    )


def _finisher(player: Element, log: PlayLog) -> Finisher:
    name = as_text(player.get("name")) or as_text(player.get("username"))
    return Finisher(
        name=name,
        total=log.total(player.get("score")),
        winner=as_flag(player.get("win")),
        anonymous=name.lower() in ("anonymous", "anonymous player"),
    )

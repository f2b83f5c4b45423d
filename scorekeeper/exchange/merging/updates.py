"""What a record of a table or a log does to the play of ours that it is paired with."""

from dataclasses import replace
from typing import Any

from scorekeeper.base.names import name_key
from scorekeeper.exchange.merging.sources import ScoreGrid, later_details, same_night
from scorekeeper.history.copies import MATCH
from scorekeeper.history.roster import Roster
from scorekeeper.history.versions.version import Copy, SourceRecord
from scorekeeper.match.ending import settle
from scorekeeper.match.points import with_points
from scorekeeper.match.setup import with_roles_of
from scorekeeper.match.teams import Person, people_of, with_people
from scorekeeper.match.values import Draft, Match, Score


def is_unchanged(theirs: ScoreGrid, ours: ScoreGrid, exactly: bool) -> bool:
    """For a record with our play's id. An export of ours says less, and may be an older one."""
    one, other = theirs.source, ours.source
    if exactly:
        return (theirs.finals, one.date, one.details) == (ours.finals, other.date, other.details)
    if one.date and other.date and not same_night(one.date, other.date):
        return False
    if theirs.rounds is None or ours.rounds is None:
        # A log says who won, and a list of ours leaves that to the scores.
        said = slice(3 if theirs.rounds == ours.rounds and not one.id.startswith("own") else 2)
        return [row[said] for row in theirs.finals] == [row[said] for row in ours.finals]
    return theirs.rounds <= ours.rounds and theirs.after(theirs.rounds) == ours.after(theirs.rounds)


def _key(person: Person, roster: Roster) -> str:
    player = roster.get(person.player) or roster.named(person.name)
    return player.id if player and not person.anonymous else name_key(person.name)


def completed(ours: Match, theirs: Match, roster: Roster) -> Match:
    """Ours with the details of theirs that an earlier import, or another log, did not keep."""

    def filled(value: Any, other: Any) -> Any:
        lacking = {k: v for k, v in later_details(other).items() if not getattr(value, k)}
        return replace(value, **lacking) if lacking else value

    others = {_key(each, roster): each for each in people_of(theirs) if not each.anonymous}
    people = [
        filled(each, other) if (other := others.get(_key(each, roster))) else each
        for each in people_of(ours)
    ]
    found: Match = filled(with_people(ours, people), theirs)
    return with_roles_of(found, theirs)


def continued(ours: Match, theirs: Match, known: int, roster: Roster) -> Match | None:
    """Ours with the rounds that theirs has after the `known` ones. None if that needs a choice."""
    by_key = {_key(seat.people[0], roster): seat.id for seat in ours.seats}
    by_name = {name_key(seat.name): seat.id for seat in ours.seats}
    seats = {
        seat.id: by_key.get(_key(seat.people[0], roster), by_name.get(name_key(seat.name), -1))
        for seat in theirs.seats
    }
    played = len(ours.rounds)
    if ours.logged or played < known or sorted(seats.values()) != sorted(by_key.values()):
        return None
    rounds = [{seats[seat]: score for seat, score in each.items()} for each in theirs.rounds]
    for one, other in zip(ours.rounds[known:], rounds[known:], strict=False):
        if {k: v.points for k, v in one.items()} != {k: v.points for k, v in other.items()}:
            return None
    if len(rounds) <= played:
        return ours
    comebacks = any(each.after >= played for seat in theirs.seats for each in seat.catch_ups)
    if ours.draft.begun or comebacks or ours.closing != theirs.closing:
        return None
    longer = replace(ours, rounds=(*ours.rounds, *rounds[played:]), ending=theirs.ending)
    if theirs.ending.playoffs:
        playoffs = ({seats[k]: v for k, v in each.items()} for each in theirs.ending.playoffs)
        longer = replace(longer, ending=replace(theirs.ending, playoffs=tuple(playoffs)))
    return settle(with_points(replace(longer, draft=Draft(ours.draft.serial + len(rounds)))))


def in_game_of(ours: Match, theirs: Match) -> Match:
    if ours.logged or theirs.logged:
        moved = replace(ours, game=theirs.game, seats=theirs.seats, logged=theirs.logged)
        return with_roles_of(moved, ours)
    # Cards and a pad's fields mean nothing in another game.
    rounds = tuple({seat: Score(box.points) for seat, box in each.items()} for each in ours.rounds)
    plain = replace(ours, rounds=rounds, closing=None, draft=Draft(ours.draft.serial + 1))
    return settle(with_points(replace(plain, game=theirs.game)))


def in_place_of(ours: Copy[Match], theirs: Match, source: SourceRecord) -> Match:
    """Their record as ours. A detail stays where they have none, or the one they had before."""
    before = [each for each in ours.sources if each.game]
    kept = {part for part in MATCH.independent if not getattr(theirs, part)}
    kept |= {"date"} if any(each.date == source.date for each in before) else set()
    as_before = any(each.details == source.details for each in before)
    kept |= {"place", "note", "variant", "expansions"} if as_before else set()
    details = {part: getattr(ours.record, part) for part in (*kept, "id", "added")}
    draft = theirs.draft if theirs.logged else Draft(ours.record.draft.serial + 1)
    return with_roles_of(replace(theirs, draft=draft, **details), ours.record, as_before)

"""Matches as versioned things: their parts, and which parts of two copies fit together."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import name_key
from scorekeeper.games.definition import Game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.games.parts import ROUNDS, TALLY
from scorekeeper.history.documents import Document, checked_document, decode, encode
from scorekeeper.history.errors import DamagedFile
from scorekeeper.history.likeness import likeness
from scorekeeper.history.migrations.origins import substance
from scorekeeper.history.trail import digest, joined, origin
from scorekeeper.history.versions.entries import (
    EntryMerge,
    Marked,
    after_change,
    as_rounds,
    open_round,
    played_in,
    read_entries,
    write_entries,
)
from scorekeeper.history.versions.kind import Marks, MergedSequence, StoredKind
from scorekeeper.history.versions.parts import Look
from scorekeeper.history.versions.version import (
    OWN,
    Copy,
    Deleted,
    Mark,
    Run,
    Version,
    shared_mark,
    with_version,
)
from scorekeeper.match.drafts import for_seats
from scorekeeper.match.ending import rescored, settle
from scorekeeper.match.logged import as_listed, with_result
from scorekeeper.match.setup import with_lacking_setup
from scorekeeper.match.summary import summarise
from scorekeeper.match.teams import people_of, with_people
from scorekeeper.match.values import SAT_OUT, Draft, Logged, Match, Seat

_PLAY, _DRAFT = "rounds", "draft"


class MatchKind(StoredKind[Match]):
    """Its parts are each detail, its sides, its game, each entry and the table's decisions."""

    name, table = "match", "matches"
    groups: Mapping[str, tuple[str, ...]] = {
        "game": ("game", "usual_end"),
        "seats": ("seats", "logged"),
        _PLAY: ("rounds", "closing", "draft"),
    }
    unmarked = ("id", "added", "tokens")
    quiet = ("minutes",)
    interlocked = ("game", "seats", _PLAY, "ending", "deal")
    sequence = _PLAY

    def data(self, value: Match) -> Document:
        return encode(value)

    def read(self, row: Any) -> Copy[Match]:
        """Raises DamagedFile for anything that we would not write."""
        record = decode(row)
        try:
            return with_version(record, row)
        except ScorekeeperError as error:
            raise DamagedFile(str(error)) from error

    def first_version(self, value: Match) -> Version:
        return Version(origin(substance(encode(value))))

    def gather(self, merged: Match, other: Match) -> Match:
        added = min(filter(None, (merged.added, other.added)), default="")
        tokens = joined(merged.tokens, other.tokens)
        same = (added, tokens) == (merged.added, merged.tokens)
        return merged if same else replace(merged, added=added, tokens=tokens)

    def deleted(self, copy: Copy[Match]) -> Deleted[Match]:
        return replace(
            super().deleted(copy), likeness=likeness(summarise(copy.record), copy.sources)
        )

    def completed(self, copy: Copy[Match], other: Copy[Match]) -> Copy[Match]:
        """Nobody has removed a detail from an unchanged import, or from one that never had it."""
        record, imported = copy.record, any(each.game for each in copy.sources)
        if imported and not any(copy.version.trail.values()):
            record = _with_lacking_details(record, other.record)
        elif imported or not any(each.game for each in other.sources):
            return copy
        return Copy(with_lacking_setup(record, other.record), self.version_of(copy), copy.sources)

    def is_reprint(self, copy: Copy[Match], other: Copy[Match], look: Look[Match]) -> bool:
        if not _is_from_an_export(copy) or _is_from_an_export(other):
            return False
        return _says_no_more(look(copy.record), look(other.record))

    def changed(self, copy: Copy[Match], value: Match, run: Run | None = None) -> Copy[Match]:
        run, before = run or Run(), copy.record
        after = super().changed(copy, value, run)
        if after.version is copy.version:
            return after
        version = after.version
        marks, entries = dict(version.marks), version.entries
        if value.draft != before.draft:
            marks[_DRAFT] = marks[_PLAY]
        played = (value.rounds, value.closing) != (before.rounds, before.closing)
        if _adds_one_entry(before, value) and entries.count(",") + 1 == len(before.rounds) > 1:
            # A tap in a long tally must not go through all of its entries.
            entries, marks[_PLAY] = f"{entries},{run.next_mark()}", run.next_mark()
        # The order of the turns follows the seats.
        elif played or (value.seats, value.deal) != (before.seats, before.deal):
            old = read_entries(before, self.version_of(copy))
            if (new := after_change(old, played_in(value), run)) != old:
                entries, marks[_PLAY] = write_entries(new, version.rest), run.next_mark()
        return replace(after, version=Version({**version.trail, **run.trail}, marks, entries))

    def sequence_of(self, copy: Copy[Match], rest: Mark, fresh: Mark | None) -> tuple[str, Marks]:
        version, marks = copy.version, {_DRAFT: fresh or copy.version.mark(_DRAFT)}
        if version.rest == rest and not fresh:
            return version.entries, marks
        entries = read_entries(copy.record, version)
        return write_entries([e._replace(mark=fresh or e.mark) for e in entries], rest), marks

    def merge_sequence(
        self, copies: list[Copy[Match]], take_theirs: bool, rest: Mark, run: Run
    ) -> MergedSequence:
        versions = copies[0].version, copies[1].version
        lasts = versions[0].mark(_PLAY), versions[1].mark(_PLAY)
        ours, theirs = map(_entries, copies)
        same = [each.played for each in ours] == [each.played for each in theirs]
        merging = EntryMerge(versions, take_theirs, run)
        # Then one of them was edited by hand, and its marks say nothing.
        unmarked = not same and versions[0].has_seen(lasts[1]) and versions[1].has_seen(lasts[0])
        entries = merging.choose(ours, theirs) if unmarked else merging.merged(ours, theirs)
        marks = {_PLAY: shared_mark(versions, *lasts) if same else run.next_mark()}
        draft = Draft()
        if entries and (begun := entries[-1].played.draft):
            draft, marks[_DRAFT] = begun, entries.pop().mark
        rounds, closing = as_rounds([each.played for each in entries])
        draft = replace(draft, serial=max(each.record.draft.serial for each in copies))
        value = [copies[0].record.rounds if same else rounds, closing, draft]
        return MergedSequence(value, write_entries(entries, rest), marks, merging.disputed)

    def same_play(self, one: Match, other: Match) -> bool:
        """Whether the two differ in their details at most."""
        ones, others = self.parts(one), self.parts(other)
        return all(ones[part] == others[part] for part in self.interlocked)

    def checked(self, merged: Match, ours: Match, theirs: Match) -> Match:
        if self.same_play(merged, ours) or self.same_play(merged, theirs):
            return merged
        seated = next(each for each in (ours, theirs) if each.seats == merged.seats)
        draft = for_seats(merged.draft, {seat.id for seat in merged.present})
        merged = checked_document(replace(merged, draft=draft))[1]
        if not _fits(merged, ours, theirs):
            raise ScorekeeperError("These parts belong to different matches.")
        return merged if merged.logged else settle(rescored(seated, merged))


MATCH = MatchKind(Match, decode)


def _with_lacking_details(match: Match, other: Match) -> Match:
    """One log has the place or the hour of a play, and another does not."""
    lacking = {name: vars(other)[name] for name in ("place", "note") if not vars(match)[name]}
    if match.date and other.date and other.date.startswith(match.date):
        lacking["date"] = other.date
    if (logged := match.logged) and other.logged:
        names = [[name_key(each.name) for each in as_listed(play)] for play in (match, other)]
        if not logged.sheet and names[0] == names[1]:
            logged = replace(logged, sheet=other.logged.sheet)
        # BoardGameGeek cannot say that a table lost together.
        if other.logged.cooperative and not any(each.winner for each in people_of(match)):
            logged = replace(logged, cooperative=True)
        lacking["logged"] = logged
    return replace(match, minutes=match.minutes or other.minutes, **lacking)


def _is_from_an_export(copy: Copy[Match]) -> bool:
    kinds = {each.id.partition(":")[0] for each in copy.sources}
    return kinds == {OWN} and not copy.version.trail


def _says_no_more(reprint: Match, match: Match) -> bool:
    """An export leaves things out, such as the cards, the order of the seats or all the rounds."""

    def scores(play: Match) -> dict[str, list[int | None]]:
        return {
            seat.people[0].name: [each.get(seat.id, SAT_OUT).points for each in play.rounds]
            for seat in (() if reprint.logged else play.seats)
        }

    ours, theirs = summarise(reprint), summarise(match)
    results = [
        sorted(repr((line.name, line.total, line.winner, line.role)) for line in each.lines)
        for each in (ours, theirs)
    ]
    details = ("place", "note", "variant", "expansions", "minutes")
    return (
        (ours.game, results[0], scores(reprint)) == (theirs.game, results[1], scores(match))
        and all(
            not vars(reprint)[name] or vars(reprint)[name] == vars(match)[name] for name in details
        )
        # BG Stats needs a date, and has no word for an unfinished play but "ignored".
        and reprint.date in (None, match.date or match.added[:19], f"{match.date}T00:00:00")
        and (not ours.ignored or theirs.ignored or not theirs.finished)
    )


def _adds_one_entry(before: Match, after: Match) -> bool:
    if after.closing is not None or after.game.main.kind not in (ROUNDS, TALLY):
        return False
    return (after.rounds[:-1], after.closing) == (before.rounds, before.closing)


def _entries(copy: Copy[Match]) -> list[Marked]:
    record, version = copy.record, copy.version
    return read_entries(record, version) + open_round(record, version.mark(_DRAFT))


def _fits(merged: Match, ours: Match, theirs: Match) -> bool:
    """Whether scores stay with their game and their seats, and decisions with their rounds."""
    if bool(ours.logged) != bool(theirs.logged):
        return False
    # Two latecomers on two devices get the same seat.
    seats = {seat.id: seat for seat in theirs.seats}
    if not all(_same_side(seat, seats.get(seat.id, seat)) for seat in ours.seats):
        return False
    return all(
        any(
            after in _decided_after(side) and side.rounds[after - 1] == merged.rounds[after - 1]
            for side in (ours, theirs)
        )
        for after in _decided_after(merged) - {0}
    )


def _same_side(one: Seat, other: Seat) -> bool:
    first, second = one.people[0], other.people[0]
    return first.player == second.player or name_key(first.name) == name_key(second.name)


def _decided_after(match: Match) -> set[int]:
    """The numbers of the rounds that a comeback, the deal or a tie refers to."""
    comebacks = {each.after for seat in match.seats for each in seat.catch_ups}
    found = {*comebacks, match.ending.tied_after, match.deal.after if match.deal else 0}
    return {after for after in found if after <= len(match.rounds)}


def as_compared(today: Match) -> Match:
    """A match with today's names, without what may differ between devices that agree on it."""
    people = [replace(each, name=name_key(each.name), player="") for each in people_of(today)]
    today = with_people(today, people)
    today = _in_one_order(today, today.logged) if today.logged else today
    # A result was played under no end rule, so its game's may have been learned since.
    game = replace(today.game, end=EndRule()) if today.logged else today.game
    return replace(
        today,
        game=Game(game.id, "", game.highest_wins, game.end, chosen=game.chosen),
        usual_end=False,
        draft=replace(today.draft, serial=0),
    )


def _in_one_order(result: Match, logged: Logged) -> Match:
    """One file lists people by seat and states their places, and another does neither."""
    places = {(line.name, line.total): line.rank for line in summarise(result).lines}
    people = [replace(p, rank=places.get((p.name, p.total), p.rank)) for p in as_listed(result)]
    order = sorted(range(len(people)), key=lambda at: repr(people[at]))
    teams = [logged.teams[at] for at in order if logged.teams]
    logged = replace(
        logged,
        teams=tuple(team and teams.index(team) + 1 for team in teams),
        sheet=tuple(
            replace(row, scores=tuple(row.scores[at] for at in order)) for row in logged.sheet
        ),
    )
    return with_result(result, [people[at] for at in order], logged)


def split_off(record: Match) -> Match:
    """The record as a match of its own. Every device gives the same copy the same new id."""
    names = [person.name for person in as_listed(record)]
    return replace(record, id=digest([substance(encode(record)), names]))

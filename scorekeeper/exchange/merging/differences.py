"""What sets one copy of something apart from another, in a few lines to choose by."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from scorekeeper.games.counters import at_face, offered_cards
from scorekeeper.games.definition import Game
from scorekeeper.games.editing import GameDraft
from scorekeeper.games.parts import TALLY
from scorekeeper.i18n import _, format_date, signed
from scorekeeper.match.dealing import dealer
from scorekeeper.match.summary import summarise
from scorekeeper.match.teams import people_of
from scorekeeper.match.values import Match, Round, Score
from scorekeeper.match.wording import ended_by_the_table
from scorekeeper.ranking.seasons import Season
from scorekeeper.tournaments.room import BY_STANDING, Room

T = TypeVar("T")

_MOST_SHOWN = 4
_LONGEST_LINE = 300


def _own_lines(facts: Callable[[T], Iterable[str]], one: T, other: T) -> tuple[str, ...]:
    """The facts of one copy that the other does not share."""
    shared = set(facts(other))
    return tuple(_first_few(fact for fact in facts(one) if fact not in shared))


def both_sides(
    facts: Callable[[T], Iterable[str]], ours: T, theirs: T
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return _own_lines(facts, ours, theirs), _own_lines(facts, theirs, ours)


def _first_few(lines: Iterable[str]) -> list[str]:
    cut = [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in lines]
    return cut if len(cut) <= _MOST_SHOWN else [*cut[:_MOST_SHOWN], "…"]


def _labelled(label: str, *values: object) -> str:
    return f"{label}: {', '.join(str(each) for each in values if each) or '–'}"


def what_differs(record: Match, other: Match) -> list[str]:
    """What this copy has where the other differs. Totals and the winner are shown anyway."""
    lines = []
    if not (record.logged or other.logged):
        lines += _rounds(record, other)
    # A result has no decisions, and a scored match lists its teams among the players.
    alike = bool(record.logged) == bool(other.logged)
    lines += _own_lines(_circumstances, record, other)
    lines += _own_lines(_teams if record.logged else _decisions, record, other) if alike else ()
    # These follow from further rounds too, and then they would only be in the way.
    if not lines and _played(record) == _played(other):
        lines += _own_lines(_small_print, record, other)
    return lines


def _played(record: Match) -> object:
    return None if record.logged else (record.rounds, record.draft)


def _box(game: Game, score: Score, other: Score | None) -> str:
    """On a pad or a sheet, the fields that the other copy does not have like this."""
    if score.fields is None:
        points = "–" if score.points is None else signed(score.points)
        same_points = other and other.points == score.points and score.cards
        return f"{points} ({_labelled(_('Cards'), len(score.cards))})" if same_points else points
    ours, theirs = score.entered, other.entered if other else {}
    words = []
    for field in (field for part in game.played for field in part.fields):
        if (value := ours.get(field.id)) != theirs.get(field.id) and value is not None:
            shown = field.shown(value) or "–"
            words.append(f"{_(field.name)}\u00a0{shown}")
    return f"({', '.join(words)})" if words else "–"


def _step(match: Match, number: int) -> str:
    if match.closing is not None and number > match.closing:
        return _("Final scoring")
    if match.part(number).kind == TALLY:
        return _("Entry {number}").format(number=number)
    return _("Round {round}").format(round=number)


def _rounds(match: Match, other: Match) -> list[str]:
    def boxes(scores: Round, theirs: Round) -> str:
        return ", ".join(
            f"{seat.name}\u00a0{_box(match.game, score, theirs.get(seat.id))}"
            for seat in match.seats
            if (score := scores.get(seat.id))
            and score.as_entered != (theirs[seat.id].as_entered if seat.id in theirs else None)
        )

    their_rounds = (*other.rounds, other.draft.scores)

    def theirs(at: int) -> Round:
        return their_rounds[at] if at < len(their_rounds) else {}

    lines = _first_few(
        _labelled(_step(match, at + 1), differing)
        for at, scores in enumerate(match.rounds)
        if (differing := boxes(scores, theirs(at)))
    )
    if (draft := match.draft).begun and draft != other.draft:
        begun = _("{step} (half entered)").format(step=_step(match, len(match.rounds) + 1))
        typed = (
            f"{s.name}\u00a0{draft.typed[s.id]}…" for s in match.seats if draft.typed.get(s.id)
        )
        entered = ", ".join(filter(None, (boxes(draft.scores, theirs(len(match.rounds))), *typed)))
        lines += _first_few([": ".join(filter(None, (begun, entered)))])
    return lines


def _circumstances(record: Match) -> Iterator[str]:
    yield from (record.game.name, record.game.describe_winner(), record.game.describe_end())
    yield _labelled(_("House rules"), *record.game.describe_rules())
    yield format_date(record.date) if record.date else _labelled(_("Date"))
    yield _labelled(_("Place"), record.place)
    yield _labelled(_("Note"), record.note)
    yield _labelled(_("Variant"), record.variant)
    yield _labelled(_("Expansions"), *record.expansions)
    yield _labelled(_("Roles"), *(f"{p.name} ({p.role})" for p in people_of(record) if p.role))
    if record.ignored:
        yield _("This play is left out of the statistics.")


def _teams(result: Match) -> Iterator[str]:
    yield _labelled(_("Teams"), *(seat.name for seat in result.seats if seat.members))


def _decisions(match: Match) -> Iterator[str]:
    names, ending = {seat.id: seat.name for seat in match.seats}, match.ending
    yield _labelled(_("Players"), *names.values())
    for seat in match.seats:
        if seat.left:
            yield _("{name} left").format(name=seat.name)
        if seat.given != match.game.start:
            yield _labelled(seat.name, _("Started on {total}").format(total=signed(seat.given)))
    if ending.called:
        yield ended_by_the_table(match)
    if ending.play_on:
        yield _("Play on")
    if ending.extra_rounds:
        yield _("One more round")
    for playoff in ending.playoffs:
        scores = ", ".join(f"{names[seat]}\u00a0{points}" for seat, points in playoff.items())
        yield _("Play-off: {scores}").format(scores=scores)
    if ending.shared:
        yield _("Shared win")


def _small_print(record: Match) -> Iterator[str]:
    yield _labelled(_("Length in minutes"), record.minutes)
    yield _labelled(_("Date"), (record.date or "").replace("T", " "))
    if not record.logged:
        yield _("{name} deals next").format(name=dealer(record).name)
    else:
        lines = summarise(record).lines
        yield _labelled(_("Places"), *(p.rank and f"{p.rank}.\u00a0{p.name}" for p in lines))
        yield _labelled(_("Categories"), *(row.label for row in record.logged.sheet))


def game_facts(game: Game) -> Iterator[str]:
    yield from (game.describe_winner(), game.describe_usual_end())
    yield _("Can be negative") if game.negatives else _("Never negative")
    fields = [field for part in game.parts for field in part.fields]
    yield _labelled(_("Categories"), *(_(field.name) for field in fields))
    cards = offered_cards(game).values()
    yield _labelled(
        _("Cards"),
        *(c.name if at_face(c) else f"{_(c.name)}\u00a0{signed(c.value)}" for c in cards),
    )
    yield _labelled(_("Starting total"), signed(game.start))
    draft = GameDraft.of(game)
    yield _labelled(_("A round adds up to"), draft.total is not None and signed(draft.total))
    yield _labelled(_("Scores are multiples of"), draft.step)
    yield _labelled(_("Players"), f"{game.min_players}–{game.max_players}")
    if draft.one_scorer:
        yield _("One player scores")
    yield _labelled(_("Formulas"), *(part.score for part in game.parts), *(f.worth for f in fields))
    yield _labelled(_("House rules"), *(_(rule.name) for rule in game.rules))
    yield " ".join(_(game.help).split()) or "–"


def _points_per_place(points: Iterable[float]) -> str:
    if listed := [signed(each) for each in points]:
        return f"{_('Points per place')}: {'; '.join(listed)}"
    return _("Place points")


def season_facts(season: Season, game_names: Mapping[str, str]) -> Iterator[str]:
    yield _labelled(_("Games"), *(game_names.get(each, each) for each in season.games))
    yield _labelled(_("Best nights that count"), season.best)
    yield _labelled(_("Nights needed for a rank"), season.min_nights)
    yield _points_per_place(season.points)


def room_facts(room: Room) -> Iterator[str]:
    names = {entrant.player: entrant.name for entrant in room.entrants}
    for number, table in enumerate(room.stages[-1].tables):
        yield _labelled(room.table_name(number), *(names[each] for each in table.players))
    for entrant in room.entrants:
        if entrant.out:
            yield _("{name} left").format(name=entrant.name)
    if plan := room.plan:
        yield _labelled(_("Final"), plan.final)
        seating = _("By standing") if plan.seating == BY_STANDING else _("Mixed")
        yield _labelled(_("Seating after the first stage"), seating)
        yield _points_per_place(plan.points)

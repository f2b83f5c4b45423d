"""Importing in two steps: a plan that can be shown first, and then storing it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from scorekeeper.base.bulk import in_bulk
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.progress import tell_progress
from scorekeeper.exchange.automatic_backups import back_up_before_import, read_dated
from scorekeeper.exchange.backup import Setup
from scorekeeper.exchange.earlier_readings import as_imported
from scorekeeper.exchange.merging import lists
from scorekeeper.exchange.merging.people import who_is_who
from scorekeeper.exchange.merging.plan import ImportPlan
from scorekeeper.exchange.merging.plays import PlaySteps, arriving_records, take_plays
from scorekeeper.exchange.merging.questions import dispute_of
from scorekeeper.exchange.merging.same_game import in_our_games, with_learned_rows
from scorekeeper.exchange.merging.same_person import Alias, People, reseated
from scorekeeper.exchange.merging.steps import GOING_BACK, Choices, MergeStep
from scorekeeper.exchange.reading import Contents, read_contents
from scorekeeper.exchange.table.layout import TableOptions
from scorekeeper.exchange.table_answers import TableAnswers
from scorekeeper.games.definition import Game
from scorekeeper.history.errors import UnknownMatch
from scorekeeper.history.player_documents import Player
from scorekeeper.history.store import Store
from scorekeeper.history.versions.version import Copy
from scorekeeper.i18n import _
from scorekeeper.match.values import Match

__all__ = ["ImportPlan", "TableOptions", "apply_import", "plan_import"]

BATCH = 100
LARGE_IMPORT = 20
_AS_WRITTEN = TableOptions()
_NOTHING_CHOSEN = Choices()


def plan_import(
    store: Store, file_name: str, content: bytes, options: TableOptions = _AS_WRITTEN
) -> ImportPlan:
    """Check a file whole, and store nothing. `options` apply to score tables only.

    Raises ScorekeeperError naming the file and the cause.
    """
    options = replace(options, usual_end=store.settings().end)
    return plan_for(
        store, file_name, read_import(store, file_name, content, store.games(), options)
    )


def read_import(
    store: Store, file_name: str, content: bytes, games: Sequence[Game], options: TableOptions
) -> Contents:
    """A table that was imported before is read as it was then."""
    answers = TableAnswers(store.folder, games)
    read = partial(read_contents, file_name, content, games, recall=answers.recall)
    return as_imported(store, read, options)


def plan_going_back(store: Store, file_name: str) -> ImportPlan:
    """The plan for restoring one of the automatic backups."""
    contents = read_contents(file_name, read_dated(store, file_name), (), _AS_WRITTEN)
    return plan_for(store, file_name, contents, going_back=True)


@in_bulk()
def plan_for(
    store: Store,
    file_name: str,
    contents: Contents,
    going_back: bool = False,
    changes_game: bool = True,
) -> ImportPlan:
    """The plan for a file that has been read.

    A table that we have under another game changes that match, or else becomes a second one.
    """
    plan = ImportPlan(file_name, contents, going_back, warnings=list(contents.warnings))
    if contents.setup:
        plays = _plan_backup(store, plan, contents.setup)
    else:
        plays = _plan_records(store, plan, changes_game)
    plan.ids, plan.warnings = plays.ids, plan.warnings + plays.warnings
    if not contents.setup and plan.records and (unread := store.health.unreadable_matches()):
        message = _(
            "Matches that cannot be read now: {count}. "
            "If this file has them too, mend them first, or they will be there twice."
        )
        plan.warnings.append(message.format(count=unread))
    if going_back:
        known = {*plays.ids, *(step.id for step in plan.steps)}
        plan.later = [each.id for each in store.summaries() if each.id not in known]
    return plan


def _plan_backup(store: Store, plan: ImportPlan, setup: Setup) -> PlaySteps:
    contents, going_back = plan.contents, plan.going_back
    usual = GOING_BACK if going_back else _NOTHING_CHOSEN
    players = lists.merged_players(store, setup, contents.records, usual, going_back)
    games = lists.merged_games(store, setup, usual, going_back)
    plan.others = [*filter(_is_worth_naming, players.steps), *games.steps]
    for collection in lists.calendar_and_rooms(store):
        plan.others += lists.list_steps(collection, setup, going_back)
    asked = (step for step in plan.others if step.merged.effect == "conflict")
    plan.disputes = [dispute_of(store, step) for step in asked]
    plays = PlaySteps(store, People(store, players.after), games=games.after)
    plays.of_backup(contents.states, going_back)
    plan.steps = plays.steps
    plan.brings_settings = bool(lists.new_settings(store, setup, bool(plan.records)))
    plan.people = who_is_who(players.before, players.after, players.theirs, plan.records)
    return plays


def _is_worth_naming(step: MergeStep[Player]) -> bool:
    """Going back asks about a player's name, and takes their colour without a word."""
    mine, theirs = step.merged.mine, step.merged.theirs
    return (
        isinstance(mine, Copy)
        and isinstance(theirs, Copy)
        and (mine.record.name != theirs.record.name)
    )


def _plan_records(store: Store, plan: ImportPlan, changes_game: bool) -> PlaySteps:
    contents, before = plan.contents, lists.adopted_roster(store)
    records = in_our_games(store, contents.records)
    people = People(store, lists.adopted_roster(store), records)
    plays = PlaySteps(store, people, across_games=changes_game)
    game_assumed = bool(contents.book and contents.book.game_assumed)
    plays.of_records(arriving_records(contents, records), game_assumed)
    plan.steps, plan.entries = plays.steps, people.entries
    plan.games = contents.games_beyond(store.games(), [*plan.records, *plan.newer])
    ids = {old.game.id: new.game.id for old, new in zip(contents.records, records, strict=True)}
    sheets = {ids[key]: game for key, game in contents.sheets.items()}
    plan.learned = with_learned_rows(store, sheets, plan.games)
    plan.people = who_is_who(before, people.roster, (), plan.records)
    doubts = people.doubts(plan.records)
    once_named = tuple(Alias(name, other.name) for name, other in doubts.items())
    plan.people = plan.people._replace(once_named=once_named)
    return plays


def apply_import(
    store: Store, plan: ImportPlan, choices: Choices = _NOTHING_CHOSEN
) -> Iterator[int]:
    """Store one small batch per step, and yield how many of the plan's steps are done.

    It may stop at any point: importing the file again does the rest.
    """
    with in_bulk():
        if plan.going_back or plan.size >= LARGE_IMPORT:
            back_up_before_import(store)
        steps = _before_the_plays(store, plan, choices)
        for start in range(0, len(steps), BATCH):
            take_plays(store, batch := steps[start : start + BATCH], choices)
            store.notify()
            tell_progress(start + len(batch), len(steps))
            yield start + len(batch)
        _after_the_plays(store, plan, choices)
        # Index the new matches now, while the user expects to wait.
        store.summaries()
    store.notify()


def _before_the_plays(store: Store, plan: ImportPlan, choices: Choices) -> list[MergeStep[Match]]:
    """Store what the plays refer to, and return their steps."""
    if setup := plan.contents.setup:
        lists.take_players(store, setup, plan.contents.records, choices, plan.going_back)
        lists.take_games(store, setup, choices, plan.going_back)
        lists.take_settings(store, setup, bool(plan.records))
    if book := plan.contents.book:
        TableAnswers(store.folder).remember(book.mark, book.options)
    steps = _with_people(store, plan, choices)
    store.catalog.add(plan.contents.games_beyond(store.games(), plan.taken(choices)))
    if plan.learned:
        # As a change, so that it also reaches a device which has the game from an earlier import.
        with store.folder.lock():
            games = with_learned_rows(store, {game.id: game for game in plan.learned})
            store.catalog.stored.change(list(map(store.catalog.as_own, games)))
    return steps


def _after_the_plays(store: Store, plan: ImportPlan, choices: Choices) -> None:
    if setup := plan.contents.setup:
        lists.take_calendar_and_rooms(store, setup, choices, plan.going_back)
    for match_id in plan.later if choices.remove_later else ():
        with suppress(UnknownMatch):
            store.delete(match_id)
    _join_twins(store, plan, choices)


def _with_people(store: Store, plan: ImportPlan, choices: Choices) -> list[MergeStep[Match]]:
    """Store the outside ids, and seat whom the user has chosen for a name that two have had."""
    store.players.adopt()
    meant = {
        name: player.id
        for name, person in plan.people.once_named
        if name in choices.same_person and (player := store.roster().named(person))
    }
    if plan.entries:
        with store.players.edit() as roster:
            for entry in (each for each in plan.entries if each.id not in roster.entries):
                roster.put(replace(entry, merged_into=meant.get(entry.name, entry.merged_into)))

    def seated(step: MergeStep[Match]) -> MergeStep[Match]:
        if not (step.merged.effect == "new" and isinstance(step.theirs, Copy)):
            return step
        copy = replace(step.theirs, record=reseated(step.theirs.record, meant))
        return replace(step, theirs=copy, merged=replace(step.merged, state=copy))

    return list(map(seated, plan.steps)) if meant else plan.steps


def _join_twins(store: Store, plan: ImportPlan, choices: Choices) -> None:
    for name, twin in plan.people.twins:
        gone, kept = store.roster().named(name), store.roster().named(twin)
        if name in choices.same_person and gone and kept:
            # They may have sat down together since the preview.
            with suppress(ScorekeeperError):
                store.players.merge(gone.id, kept.id)

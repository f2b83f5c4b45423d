"""What the import command says about a file."""

from collections.abc import Iterable, Iterator

from scorekeeper.exchange.importing import ImportPlan
from scorekeeper.exchange.merging.differences import what_differs
from scorekeeper.exchange.merging.plays import games_of
from scorekeeper.exchange.merging.questions import Conflict
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.games.parts import TALLY
from scorekeeper.history.store import Store
from scorekeeper.match.summary import announce_result, summarise
from scorekeeper.match.values import Match

_MOST_NAMED = 30
_SETTLED = {
    "mine": "kept ours, and theirs is in Recently deleted",
    "theirs": "took theirs, and ours is in Recently deleted",
    "both": "kept both",
}


def _some(words: Iterable[str]) -> str:
    listed = list(words)
    more = len(listed) - _MOST_NAMED
    return ", ".join(listed[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _totals(record: Match) -> str:
    summary = summarise(record)
    sides = (
        each.name if each.total is None else f"{each.name} {each.total}" for each in summary.sides
    )
    if summary.rounds is None:
        return f"{', '.join(sides)} · {announce_result(summary)}"
    if record.closing is not None and summary.rounds > record.closing:
        return f"{', '.join(sides)} after the final scoring"
    step = "entry" if record.game.main.kind == TALLY else "round"
    return f"{', '.join(sides)} after {step} {summary.rounds}"


def _with_details(title: str, details: Iterable[str]) -> str:
    return " · ".join([title, *details]).replace("\u00a0", " ")


def in_other_games(store: Store, plan: ImportPlan) -> Iterator[str]:
    if plan.records and (book := plan.contents.book):
        ids = {record.game.id for record in book.records}
        known = games_of(store, plan.contents)
        for name in {game.name for key, game in known.items() if key not in ids}:
            yield (
                f"This table is also in the history as {name}. "
                "With --on-conflict theirs, an import changes that match and adds none."
            )


def _open_question(store: Store, conflict: Conflict, of_a_backup: bool) -> str:
    if not conflict.ours:
        return (
            f"Match {conflict.key} was deleted here, and has changed in the file. "
            "It stays deleted. Choose with --on-conflict mine or theirs."
        )
    if not conflict.theirs:
        return (
            f"Match {conflict.key} is deleted in the file, and has changed here. Ours was kept. "
            "Choose with --on-conflict mine or theirs."
        )
    ours, theirs = store.today(conflict.ours), store.today(conflict.theirs)
    here = _with_details(_totals(ours), what_differs(ours, theirs))
    there = _with_details(_totals(theirs), what_differs(theirs, ours))
    differs = "has changed on both sides" if of_a_backup else "is different in this file"
    blended = "Both include the changes that only one side made. " * conflict.blended
    doubt = differs if conflict.sure else "may be a play of this file"
    return (
        f"Match {ours.id} {doubt} (here: {here}; in the file: {there}). {blended}"
        "Ours was kept. Choose with --on-conflict mine, theirs or both."
    )


def warnings(store: Store, plan: ImportPlan, choices: Choices) -> Iterator[str]:
    yield from plan.warnings
    if choices.otherwise == "ask":
        yield from (_open_question(store, each, plan.kind == "backup") for each in plan.conflicts)
        for each in plan.disputes:
            here, there = map(_with_details, (each.ours, each.theirs), each.details)
            yield (
                f"The {each.kind} {each.ours} has changed on both sides (here: {here}; "
                f"in the file: {there}). Ours was kept. Choose with --on-conflict mine or theirs."
            )
    for name, twin in plan.people.twins:
        yield f"{name} is a new player. If that is {twin}, merge them in the app under Players."
    for name, other in plan.people.once_named:
        yield f"{other} was once called {name} too. The app asks which of them is meant."


def report(plan: ImportPlan, choices: Choices) -> Iterator[str]:
    if game := plan.contents.game:
        done = "added" if plan.games else "is already there"
        yield f"{plan.file_name}: the game {game.name} {done} ({game.id})."
        return
    new, people = plan.to_add(choices), plan.people
    added, updated, deleted = plan.outcome(choices)
    parts = [f"{added} matches added" if added != 1 else "1 match added"]
    if added == len(new) == 1:
        parts[0] += f" ({new[0].id})"
    if updated:
        parts.append(f"{updated} updated")
    if deleted:
        parts.append(f"{deleted} moved to Recently deleted")
    if plan.already_there:
        parts.append(f"{plan.already_there} already in the history")
    if plan.conflicts and choices.otherwise == "ask":
        parts.append(f"{len(plan.conflicts)} left for you to choose")
    yield f"{plan.file_name}: {', '.join(parts)}."
    if book := plan.contents.book:
        yield f"Players found: {_some(book.players)}."
    answered = plan.conflicts if choices.otherwise != "ask" else []
    both_there = [each for each in answered if each.ours and each.theirs]
    how = _SETTLED.get(choices.otherwise)
    differs = "Changed on both sides" if plan.kind == "backup" else "Different in this file"
    joining = [name if name == to else f"{name} as {to}" for name, to in people.joining]
    for heading, words in (
        (f"{differs} ({how})", [each.key for each in both_there if each.sure]),
        (f"Perhaps the same play ({how})", [each.key for each in both_there if not each.sure]),
        (
            f"Deleted on one side and changed on the other (settled as {choices.otherwise})",
            [each.key for each in answered if not (each.ours and each.theirs)],
        ),
        (
            "Deleted here, and brought back" if choices.bring_back else "Left deleted",
            [*(each.id for each in plan.deleted), *plan.others_deleted],
        ),
        ("Deleted on the other device", [*(e.id for e in plan.removed), *plan.others_removed]),
        ("Known players", joining if plan.size else ()),
        ("New players", people.new if joining else ()),
        ("Renamed or merged", [f"{old} is now {now}" for old, now in people.renamed]),
        ("Split", [f"{name} from {other}" for name, other in people.split]),
        ("New games", [game.name for game in plan.games]),
        ("Games that now have the rows of their scoresheets", [g.name for g in plan.learned]),
        ("Own games", plan.own_games),
        ("Nights at several tables", plan.rooms),
        ("Seasons and named nights", plan.calendar),
    ):
        if words:
            yield f"{heading}: {_some(sorted(words))}."
    if (plan.deleted or plan.others_deleted) and not choices.bring_back:
        yield "To bring back what was deleted here, use --restore-deleted."
    if plan.completed:
        yield f"Plays that have gained details: {plan.completed}."
    if plan.brings_settings:
        yield "Settings were taken where yours were still the default."

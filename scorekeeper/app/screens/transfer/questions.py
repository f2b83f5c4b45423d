"""What an import asks: which copy to keep, and who is who."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import choices
from scorekeeper.app.kit.layout import card, column, section
from scorekeeper.app.kit.text import note, paragraph, text
from scorekeeper.app.parts.match_card import circumstances, headline, totals_line
from scorekeeper.app.screens.transfer.job import ImportJob
from scorekeeper.exchange.merging.differences import what_differs
from scorekeeper.exchange.merging.questions import Conflict, Dispute
from scorekeeper.exchange.merging.same_person import Alias
from scorekeeper.history.store import Store
from scorekeeper.i18n import _, ngettext
from scorekeeper.match.summary import summarise
from scorekeeper.match.values import Match

if TYPE_CHECKING:
    from scorekeeper.exchange.importing import ImportPlan

_MOST_ASKED = 20
_MOST_NAMED = 30


def and_more(more: int) -> list[ft.Control]:
    return [note(ngettext("And {n} more", "And {n} more", more).format(n=more))] if more > 0 else []


def first_few(names: Iterable[str], most: int = _MOST_NAMED) -> str:
    listed = list(names)
    return ", ".join(listed[:most]) + (" …" if len(listed) > most else "")


def _ways(job: ImportJob) -> dict[str, str]:
    theirs = _("Take the backup's") if job.going_back else _("Take the imported")
    return {"mine": _("Keep mine"), "theirs": theirs, "both": _("Keep both")}


def _their_side(job: ImportJob) -> str:
    return _("In the backup") if job.going_back else _("Imported")


def both_changed(store: Store, job: ImportJob, plan: "ImportPlan") -> list[ft.Control]:
    count = len(plan.conflicts) + len(plan.disputes)
    if not count:
        return []
    title = _("Changed since") if plan.going_back else _("Changed on both sides")
    parts = [section(title if plan.kind == "backup" else _("Different in this file"))]
    if not plan.going_back:
        parts.append(note(_("Until you choose, yours stays as it is.")))
    if count > 1:
        for_all = "" if job.choices.answers else job.choices.otherwise
        parts.append(
            choices(
                _("For all"), _ways(job), for_all, lambda way: job.choose(otherwise=way, answers={})
            )
        )
    parts += [_conflict(store, job, each) for each in plan.conflicts[:_MOST_ASKED]]
    parts += and_more(len(plan.conflicts) - _MOST_ASKED)
    if plan.conflicts:
        parts.append(note(_("The copy that you do not keep goes to Recently deleted.")))
    parts += [_dispute(job, each) for each in plan.disputes[:_MOST_ASKED]]
    return parts + and_more(len(plan.disputes) - _MOST_ASKED)


def _side(title: str, record: Match | None, other: Match | None) -> ft.Control:
    if record is None:
        return _well(title, [paragraph(_("Deleted"))], ())
    summary = summarise(record)
    return _well(
        title,
        [paragraph(headline(summary)), note(totals_line(summary))],
        what_differs(record, other) if other else (),
    )


def _well(title: str, head: Iterable[ft.Control], details: Iterable[str]) -> ft.Control:
    lines = [
        text(title, 13, bold=True, color=theme.ACCENT),
        *head,
        *(paragraph(line, 14) for line in details),
    ]
    return ft.Container(column(lines, 3), padding=10, border_radius=12, bgcolor=theme.WELL)


def _conflict(store: Store, job: ImportJob, conflict: Conflict) -> ft.Control:
    ours, theirs = (each and store.today(each) for each in (conflict.ours, conflict.theirs))
    ways, chosen, shown = _ways(job), job.choices.of(conflict.key), ours or theirs
    assert shown
    if not conflict.sure:
        ways["both"] = _("They are two plays")
    if not (ours and theirs):
        del ways["both"]
        chosen = ("mine" if ours else "theirs") if chosen == "both" else chosen
    return card(
        None if conflict.sure else paragraph(_("Is this the same play?")),
        note(circumstances(summarise(shown)), 13),
        _side(_("Mine"), ours, theirs),
        _side(_their_side(job), theirs, ours),
        note(_("Both include the changes that only one side made.")) if conflict.blended else None,
        choices("", ways, chosen, partial(job.answer, conflict.key)),
        spacing=8,
    )


def _dispute(job: ImportJob, dispute: Dispute) -> ft.Control:
    question = (
        _("Deleted on one side, and changed on the other.")
        if dispute.deleted
        else {
            "player": _("Which name?"),
            "night": _("Which name?"),
            "game": _("Which rules for this game?"),
            "season": _("Which rules for this season?"),
            "room": _("Which seating and plan? The matches of both stay."),
        }[dispute.kind]
    )
    ways = {
        "mine": f"{_('Mine')}: {dispute.ours}",
        "theirs": f"{_their_side(job)}: {dispute.theirs}",
    }
    chosen = job.choices.of(dispute.key).replace("both", "mine")
    sides = []
    if dispute.kind not in ("player", "night"):
        ways = {way: label for way, label in _ways(job).items() if way in ways}
        sides = [
            _well(_("Mine"), [paragraph(dispute.ours)], dispute.details[0]),
            _well(_their_side(job), [paragraph(dispute.theirs)], dispute.details[1]),
        ]
    answers = choices("", ways, chosen, partial(job.answer, dispute.key))
    return card(paragraph(question), *sides, answers, spacing=8)


def who_is_who(job: ImportJob, plan: "ImportPlan") -> list[ft.Control]:
    people = plan.people
    same = [name for name, person in people.joining if name == person]
    twins = {twin.name for twin in people.twins}
    new = [name for name in people.new if name not in twins]
    others = [
        *(
            _("{name} joins {person}").format(name=name, person=person)
            for name, person in people.joining
            if name != person
        ),
        *(_("{name} is now {other}").format(name=old, other=now) for old, now in people.renamed),
        *(
            _("{name} is split from {other}").format(name=name, other=other)
            for name, other in people.split
        ),
    ]
    lines = [
        *(paragraph(line, 15) for line in others[:_MOST_NAMED]),
        *and_more(len(others) - _MOST_NAMED),
        paragraph(_("Known here: {names}").format(names=first_few(same)), 15) if same else None,
        paragraph(_("New players: {names}").format(names=first_few(new)), 15) if new else None,
    ]
    asked = [*people.once_named, *people.twins]
    parts = [_twin(job, each) for each in asked[:_MOST_ASKED]] + and_more(len(asked) - _MOST_ASKED)
    if any(lines):
        parts.append(card(*lines, spacing=6))
    return [section(_("Who is who")), *parts] if parts else []


def _twin(job: ImportJob, twin: Alias) -> ft.Control:
    same = job.choices.same_person

    def answer(yes: bool) -> None:
        job.choose(same_person=same | {twin.name} if yes else same - {twin.name})

    question = _("Is {name} the same person as {other}?")
    ways = {True: _("The same person"), False: _("Someone else")}
    return card(
        paragraph(question.format(name=twin.name, other=twin.person)),
        choices("", ways, twin.name in same, answer),
    )

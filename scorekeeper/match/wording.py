"""The end of a match in words."""

from scorekeeper.games.parts import TALLY
from scorekeeper.i18n import _, join_names, ngettext
from scorekeeper.match.outcome import (
    Outcome,
    Reason,
    deciding_tie_break,
    early_end,
    end_without_a_tie,
    is_undecided,
    play_off_of,
)
from scorekeeper.match.values import Match


def early_end_note(match: Match) -> str:
    if not (number := early_end(match)):
        return ""
    if match.game.main.kind == TALLY:
        return _("The match would have ended with entry {number}. All entries count.").format(
            number=number
        )
    return _("The match would have ended after round {round}. All rounds count.").format(
        round=number
    )


def announce_winners(names: list[str], team: bool = False) -> str:
    """ "Nathan wins", "Emma and Hugo share the win", or for a `team` "Ann & Cy win"."""
    alone = _("{names} win") if team else _("{names} wins")
    text = alone if len(names) == 1 else _("{names} share the win")
    return text.format(names=join_names(names))


def announce_end(match: Match, end: Outcome) -> str:
    """Who has won, or who is tied."""
    names = [seat.name for seat in end.winners]
    if is_undecided(match, end):
        return _("{names} are tied").format(names=join_names(names))
    return announce_winners(names, team=bool(end.winners[0].members))


def describe_playoffs(match: Match) -> list[str]:
    """How a tie for first was broken: by the game's own tie-break, and by each play-off."""
    decided = deciding_tie_break(match)
    lines = [_("Tie broken by: {name}").format(name=_(decided.name))] if decided else []
    for at, each in enumerate(match.ending.playoffs):
        scores = ", ".join(f"{match.seat(key).name} {number}" for key, number in each.items())
        label = _(play_off_of(match, at).name) or _("Play-off")
        lines.append(_("{label}: {value}").format(label=label, value=scores))
    return lines


def ended_by_the_table(match: Match) -> str:
    played, part = len(match.rounds), match.part(len(match.rounds))
    if part.is_sheet or part.kind == TALLY:
        return _("The table ended the match.")
    return _("The table ended the match after round {round}.").format(round=played)


def explain_end(match: Match, end: Outcome) -> str:
    """Why the match is over, in a sentence."""
    played, part = len(match.rounds), match.part(len(match.rounds))
    if end.reason is Reason.TABLE:
        return ended_by_the_table(match)
    if end.reason in (Reason.LIMIT, Reason.PHASE) and part.one_at_a_time:
        text = ngettext("{names} ended the match.", "{names} ended the match.", len(end.ended_by))
        return text.format(names=join_names([seat.name for seat in end.ended_by]))
    if end.reason in (Reason.LIMIT, Reason.PHASE):
        return ngettext(
            "{names} ended the match in round {round}.",
            "{names} ended the match in round {round}.",
            len(end.ended_by),
        ).format(names=join_names([seat.name for seat in end.ended_by]), round=played)
    if end.reason is Reason.SHEET:
        return _("Every box is filled.")
    if end.reason is Reason.ROUNDS or end_without_a_tie(match):
        return _("Round {round} was the last.").format(round=played)
    return _("Round {round} was played to break the tie.").format(round=played)

"""Things to look up without a match: the rules, and the calculator on its own."""

import flet as ft

from scorekeeper.catalog import find_game
from scorekeeper.i18n import _
from scorekeeper.play.calculator import OwnPile
from scorekeeper.play.help import how_to_play
from scorekeeper.ui.kit.layout import screen, section
from scorekeeper.ui.kit.text import note, paragraph
from scorekeeper.ui.parts.calculator import Calculator, Counting
from scorekeeper.ui.parts.help import counting_help
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.session import Session


@component
def CardCalculator(session: Session) -> ft.Control:
    own = session.forms.kept("pile", lambda: OwnPile(session.store))
    counting = Counting(own.changed, lambda: own.pile, own.send, {}, None)
    return Calculator(_("Card calculator"), find_game(), counting)


@component
def Rules(session: Session) -> ft.Control:
    body = [
        paragraph(_("Take as few bull heads as you can. The lowest total wins.")),
        *(
            part
            for title, paragraphs in how_to_play().items()
            for part in (section(title), *map(paragraph, paragraphs))
        ),
        section(_("How do you count the points?")),
        counting_help(find_game()),
        section(_("The end")),
        paragraph(
            _(
                "A round has ten turns. The match ends after the round in which somebody goes "
                "over 66: at exactly 66, play goes on."
            )
        ),
        note(
            _(
                "6 nimmt! is a game by Wolfgang Kramer, published by Amigo. Scorekeeper is not "
                "affiliated with them."
            )
        ),
    ]
    return screen(_("Rules"), body)

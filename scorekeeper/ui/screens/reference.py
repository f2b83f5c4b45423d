"""Things to look up without a match: the rules, and the calculator on its own."""

import flet as ft

from scorekeeper.catalog import find_game
from scorekeeper.i18n import _
from scorekeeper.play.calculator import OwnPile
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
        section(_("Setting up")),
        paragraph(_("Deal ten cards to each player, and lay out four more to start four rows.")),
        section(_("A turn")),
        paragraph(
            _(
                "Everyone picks a card in secret, and all turn theirs over together. From the "
                "lowest up, each card joins the row whose last card is closest below it."
            )
        ),
        paragraph(
            _(
                "If yours is the sixth card of a row, you take the other five and yours starts "
                "the row again. If it is lower than the end of every row, you take a row of your "
                "choice instead."
            )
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

"""The card calculator on its own, without a match."""

import flet as ft

from scorekeeper.catalog import find_game
from scorekeeper.i18n import _
from scorekeeper.play.calculator import OwnPile
from scorekeeper.ui.parts.calculator import Calculator, Counting
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.session import Session


@component
def CardCalculator(session: Session) -> ft.Control:
    own = session.forms.kept("pile", lambda: OwnPile(session.store))
    counting = Counting(own.changed, lambda: own.pile, own.send, {}, None)
    return Calculator(_("Card calculator"), find_game(), counting)

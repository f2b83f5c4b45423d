"""Text fields. What is typed stays out of component state, where keystrokes can get lost."""

from datetime import datetime

import flet as ft

from scorekeeper.app.kit import theme
from scorekeeper.app.kit.text import scaled
from scorekeeper.app.shell.components import handler
from scorekeeper.app.shell.fonts import WIDE_FONTS
from scorekeeper.app.shell.messages import Action
from scorekeeper.app.shell.session import current_session
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.i18n import _


def _outline(width: int) -> ft.InputBorder:
    return ft.OutlineInputBorder(side=ft.BorderSide(width, theme.EDGE), border_radius=14)


class TextInput:
    def __init__(self, value: object = "") -> None:
        self.value = "" if value is None else str(value)
        self._label = ""

    def number(self) -> int:
        """Raises ScorekeeperError, naming the field, unless it holds a whole number."""
        try:
            return int(self.value.replace("−", "-"))
        except ValueError:
            raise ScorekeeperError(
                _("“{field}” needs a whole number.").format(field=self._label)
            ) from None

    def day(self) -> str:
        """Raises ScorekeeperError unless it holds a date as year-month-day."""
        try:
            return datetime.strptime(self.value.strip(), "%Y-%m-%d").date().isoformat()
        except ValueError:
            raise ScorekeeperError(
                _("“{date}” is not a date. Write it as year-month-day: 2026-12-24.").format(
                    date=self.value
                )
            ) from None

    def draw(
        self,
        label: str,
        *,
        on_submit: Action | None = None,
        on_change: Action | None = None,
        error: str = "",
        numeric: bool = False,
        repeats: bool = False,
        multiline: bool = False,
        code: bool = False,
        autofocus: bool = False,
        icon: ft.IconData | None = None,
        expand: bool = False,
    ) -> ft.Control:
        """A field that `repeats` keeps the focus after Enter, ready for the next entry.

        One for `code` is in small print, is never corrected, and scrolls.
        """
        session = current_session()
        self._label = label

        async def changed(event: ft.Event[ft.TextField]) -> None:
            self.value = event.data or ""
            session.fonts.fallback_for(self.value)
            if repeats and on_submit and "\n" in self.value:
                # A phone's keyboard types its Enter into such a field.
                await session.run(on_submit)
            elif on_change:
                await session.run(on_change)

        size = scaled(14 if code else 16, 1.6) / session.look.device_scale
        session.fonts.fallback_for(self.value)
        return ft.TextField(
            self.value,
            label=label,
            error=error or None,
            error_max_lines=5,
            error_style=ft.TextStyle(size=size * 0.85, font_family_fallback=WIDE_FONTS),
            text_style=ft.TextStyle(size=size, font_family_fallback=WIDE_FONTS),
            label_style=ft.TextStyle(size=size, color=theme.MUTED),
            on_change=changed,
            on_submit=on_submit and handler(on_submit),
            keyboard_type=ft.KeyboardType.NUMBER if numeric else ft.KeyboardType.TEXT,
            autocorrect=multiline and not code,
            smart_quotes_type=not code,
            smart_dashes_type=not code,
            multiline=multiline,
            min_lines=2 if multiline else None,
            shift_enter=repeats,
            max_lines=2 if repeats else int(session.look.height // 40) if code else None,
            autofocus=autofocus,
            prefix_icon=icon,
            filled=True,
            fill_color=theme.CARD,
            border={ft.ControlState.DEFAULT: _outline(1), ft.ControlState.FOCUSED: _outline(2)},
            expand=expand or None,
        )

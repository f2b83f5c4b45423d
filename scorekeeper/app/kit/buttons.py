"""Everything that can be tapped: at least 48 px, named, and ringed while it has the focus."""

import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Literal, TypeVar

import flet as ft

from scorekeeper.app.kit import theme
from scorekeeper.app.kit.text import note, text
from scorekeeper.app.shell.messages import Action
from scorekeeper.app.shell.session import current_session

T = TypeVar("T")
Kind = Literal["primary", "plain", "card", "tint", "quiet"]

TARGET = 48
# The names of keys that type. web/shell/shell.js knows them too.
_TYPES = re.compile(r"\d+$|\+\d")
# Fill and ink.
COLOURS: dict[Kind, tuple[ft.ColorValue, ft.ColorValue]] = {
    "primary": (theme.ACCENT, theme.ON_ACCENT),
    "plain": (theme.WELL, theme.INK),
    "card": (theme.CARD, theme.INK),
    "tint": (theme.TINT, theme.ON_TINT),
    "quiet": (ft.Colors.TRANSPARENT, theme.ACCENT),
}


@cache
def _style(kind: Kind, across: float, down: float, radius: float) -> ft.ButtonStyle:
    edge = {"card": ft.BorderSide(1, theme.LINE), "tint": ft.BorderSide(2, theme.ACCENT)}
    return ft.ButtonStyle(
        bgcolor=COLOURS[kind][0],
        padding=ft.Padding(across, down, across, down),
        shape=ft.RoundedRectangleBorder(radius=radius),
        side={
            ft.ControlState.FOCUSED: ft.BorderSide(3, theme.INK),
            ft.ControlState.DEFAULT: edge.get(kind, ft.BorderSide(0, ft.Colors.TRANSPARENT)),
        },
        animation_duration=0,
        icon_size=24,
    )


def tappable(
    content: ft.Control,
    action: Action | None,
    *,
    label: str = "",
    kind: Kind = "quiet",
    across: float = 0,
    down: float = 0,
    radius: float = 14,
    width: float | None = None,
    height: float | None = None,
    expand: int | None = None,
    selected: bool | None = None,
    on_device: ft.ClientAction | None = None,
    repeats: bool = False,
) -> ft.Control:
    """Any content as a button; `label` names it in place of its text. No action disables it.

    `on_device` runs within the tap itself, which browsers demand for files, links and copying.
    A double tap counts once, except on a number and on a key that `repeats`.
    """
    name = label or (
        content.semantics_label or content.value if isinstance(content, ft.Text) else ""
    )

    async def tapped(event: ft.Event[ft.TextButton]) -> None:
        if action:
            await current_session().tap(action, event.target, repeats or bool(_TYPES.match(name)))

    described = bool(label) or selected is not None
    if described:
        content = ft.Semantics(
            content=content, label=label or None, exclude_semantics=bool(label), selected=selected
        )
    control = ft.TextButton(
        content,
        on_click=tapped if action else None,
        action=on_device,
        disabled=action is None and on_device is None,
        style=_style(kind, across, down, radius),
        width=width,
        height=height,
        expand=None if described or repeats else expand,
    )
    if repeats:
        return ft.MergeSemantics(ft.Semantics(content=control, identifier="repeats"), expand=expand)
    # Unmerged, a screen reader would meet a button inside a button.
    return ft.MergeSemantics(control, expand=expand) if described else control


def button(
    label: str,
    action: Action | None,
    *,
    kind: Kind = "plain",
    icon: ft.IconData | None = None,
    color: ft.ColorValue | None = None,
    expand: int | None = None,
    cap: float = 2,
    on_device: ft.ClientAction | None = None,
) -> ft.Control:
    ink = (color or COLOURS[kind][1]) if action else theme.EDGE
    words = text(label, 16, bold=True, color=ink, align=ft.TextAlign.CENTER, cap=cap)
    content: ft.Control = words
    if icon is not None:
        words.expand, words.expand_loose = True, True
        content = ft.Row([ft.Icon(icon, color=ink, size=22), words], tight=True, spacing=8)
    down = 18 if kind == "primary" else 14
    return tappable(
        content, action, kind=kind, across=14, down=down, expand=expand, on_device=on_device
    )


def icon_button(
    icon: ft.IconData, label: str, action: Action | None, color: ft.ColorValue = theme.INK
) -> ft.Control:
    picture = ft.Icon(icon, color=color if action else theme.EDGE, semantics_label=label)
    return tappable(picture, action, width=TARGET, height=TARGET, radius=TARGET / 2)


def menu_row(
    icon: ft.IconData,
    label: str,
    action: Action | None,
    detail: str = "",
    kind: Kind = "quiet",
    on_device: ft.ClientAction | None = None,
) -> ft.Control:
    lines: list[ft.Control] = [text(label, 16, bold=kind != "quiet")]
    if detail:
        lines.append(text(detail, 14, color=theme.MUTED))
    row = ft.Row(
        [ft.Icon(icon, color=theme.ACCENT), ft.Column(lines, spacing=2, expand=True)], spacing=14
    )
    return tappable(
        row, action, kind=kind, across=8 if kind == "quiet" else 14, down=13, on_device=on_device
    )


def chip(
    label: str, action: Action, selected: bool | None = None, lead: ft.Control | None = None
) -> ft.Control:
    if selected:
        lead = ft.Icon(ft.Icons.CHECK, size=18, color=theme.ON_TINT)
    words = text(label, 15, bold=bool(selected), color=theme.ON_TINT if selected else theme.INK)
    words.expand, words.expand_loose = True, True
    return tappable(
        ft.Row([lead, words] if lead else [words], tight=True, spacing=6),
        action,
        label=label,
        kind="tint" if selected else "card",
        across=14,
        down=10 if isinstance(lead, ft.Container) else 14.5,
        radius=24,
        selected=selected,
    )


def wrapped(controls: list[ft.Control]) -> ft.Control:
    return ft.Row(controls, wrap=True, spacing=8, run_spacing=8)


def choices(
    title: str, options: Mapping[T, str], chosen: T, choose: Callable[[T], object]
) -> ft.Control:
    """Pick one of a few."""
    row = wrapped(
        [chip(name, partial(choose, key), key == chosen) for key, name in options.items()]
    )
    return ft.Column([note(title), row], spacing=6) if title else row

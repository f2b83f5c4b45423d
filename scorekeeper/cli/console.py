"""What every command does at the terminal: fail with one message, warn, print, open the history."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.cli.options import DATA_DIR

if TYPE_CHECKING:
    from scorekeeper.history.store import Store


class Program(click.Group):
    """Turns every failure into one message on standard error."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().main(*args, **kwargs)
        except ScorekeeperError as error:
            message = str(error)
        except OSError as error:
            message = f"{error.filename or 'Input or output failed'}: {error.strerror or error}."
            if error.errno == errno.ENOSPC:
                # Python would try the unwritten output again as it exits, and complain.
                sys.stdout = io.StringIO()
        except Exception as error:
            if os.environ.get("SCOREKEEPER_DEBUG"):
                raise
            message = f"Unexpected {error!r}. Set SCOREKEEPER_DEBUG=1 for the details to report."
        click.echo(f"Error: {message}", err=True)
        sys.exit(1)


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        click.echo(f"Warning: {message}", err=True)


def open_history(report_problems: bool = True) -> "Store":
    from scorekeeper.history.store import open_store

    store = open_store(click.get_current_context().meta.get(DATA_DIR))
    if report_problems:
        from scorekeeper.exchange.sync_copies import take_in_copies

        take_in_copies(store)
        warn(store.health.problems())
        warn_of_sync_copies(store)
    return store


def warn_of_sync_copies(store: "Store") -> None:
    warn(
        f"{name} is a file-sync copy that was not merged. Run `scorekeeper import` on it."
        for name in store.health.sync_copies()
    )


def use_system_region() -> None:
    """The command line speaks English, but the paper follows the system's region."""
    import locale
    import re

    from scorekeeper.i18n import use_locale

    name = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER") or os.environ.get("LANG", "")
    if sys.platform == "win32" and not name:
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    region = re.search(r"_([A-Z]{2})\b", name)
    use_locale("en", region[1] if region else "")


def print_json(value: object) -> None:
    import json

    is_utf8 = (getattr(sys.stdout, "encoding", None) or "").lower() == "utf-8"
    click.echo(json.dumps(value, ensure_ascii=not is_utf8))


def _width(text: str) -> int:
    from unicodedata import combining, east_asian_width

    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(each) in "WF") for each in text if not combining(each))


def _cell(value: object) -> str:
    return "-" if value is None else f"{value:.2f}" if isinstance(value, float) else str(value)


def print_table(rows: Sequence[Sequence[object]], align: str) -> None:
    """`align` has "<" or ">" for each column. None shows as a dash."""
    cells = [list(map(_cell, row)) for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def pad(text: str, width: int, side: str) -> str:
        space = " " * (width - _width(text))
        return text + space if side == "<" else space + text

    click.echo("\n".join("  ".join(map(pad, row, widths, align)).rstrip() for row in cells))

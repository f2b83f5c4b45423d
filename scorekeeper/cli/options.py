"""Options that several commands share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from scorekeeper.formats.table.reader import TableOptions
    from scorekeeper.history.store import Store

F = TypeVar("F", bound=Callable[..., Any])

DATA_DIR = "scorekeeper.data_dir"


def _together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _keep_data_dir(context: click.Context, _option: click.Parameter, value: str | None) -> None:
    # `meta` is shared by the program and its command, so the option may stand before or after it.
    if value == "":
        raise click.BadParameter("it cannot be empty.")
    if value is not None:
        context.meta[DATA_DIR] = value


data_dir_option = _together(
    click.option(
        "--data-dir",
        metavar="DIR",
        expose_value=False,
        callback=_keep_data_dir,
        help="Where the history is kept (default: SCOREKEEPER_DATA_DIR, or your data folder).",
    )
)
json_option = _together(click.option("--json", "as_json", is_flag=True, help="Print JSON."))
game_option = _together(
    click.option("--game", metavar="ID", help="An id from `scorekeeper games` (default: take5).")
)
output_option = _together(
    click.option("--output", metavar="FILE", required=True, help="The file to write.")
)
app_options = _together(
    click.option("--port", metavar="N", type=click.IntRange(0, 65535), help="Serve on this port."),
    click.option("--no-browser", is_flag=True, help="Only print the app's address."),
    click.option("--window", is_flag=True, help="Open a desktop window, not the browser."),
    click.option("--share-host", metavar="ADDRESS", help="The address for sharing a table."),
)
rules_options = _together(
    game_option,
    click.option("--over", metavar="N", type=int, help="End at a total of more than N."),
    click.option("--reach", metavar="N", type=int, help="End at a total of N or more."),
    click.option("--rounds", metavar="N", type=int, help="End after N rounds."),
    click.option("--no-limit", is_flag=True, help="No total ends the match."),
    click.option("--running-totals", is_flag=True, help="The boxes hold the totals so far."),
    click.option("--per-round", is_flag=True, help="The boxes hold each round's own score."),
)


def table_options(
    store: "Store",
    *,
    game: str | None,
    over: int | None,
    reach: int | None,
    rounds: int | None,
    no_limit: bool,
    running_totals: bool,
    per_round: bool,
) -> "TableOptions":
    """What `rules_options` asked for."""
    from scorekeeper.catalog import find_game
    from scorekeeper.formats.table.reader import TableOptions
    from scorekeeper.rules.games import EndRule

    if (over is not None) + (reach is not None) + no_limit > 1:
        raise click.ClickException("Choose only one of --over, --reach and --no-limit.")
    if running_totals and per_round:
        raise click.ClickException("Choose only one of --running-totals and --per-round.")
    limit = reach if over is None else over
    has_end = no_limit or limit is not None or rounds is not None
    return TableOptions(
        game=None if game is None else find_game(game, store.own_games()),
        end=EndRule(limit, reach is not None, rounds) if has_end else None,
        running_totals=running_totals if running_totals or per_round else None,
    )

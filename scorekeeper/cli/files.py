"""The commands that store or write something: import, sheet and export."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

import click

from scorekeeper.cli.console import open_history, use_system_region, warn
from scorekeeper.cli.options import (
    data_dir_option,
    game_option,
    output_option,
    rules_options,
    table_options,
)

if TYPE_CHECKING:
    from scorekeeper.history.store import Store
    from scorekeeper.play.importing import ImportPlan

_LONG_IMPORT = 200


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@rules_options
@data_dir_option
def import_(files: tuple[str, ...], **rules: Any) -> None:
    """Add score tables, backups, BG Stats or BGG plays.

    Every file is checked before any is stored. What is in the history already stays as it is.
    """
    from scorekeeper.cli.disk import read_file
    from scorekeeper.play.importing import plan_import

    store = open_history()
    options = table_options(store, **rules)
    plans = [plan_import(store, name, read_file(name), options) for name in files]
    stored: set[str] = set()
    for plan in plans:
        new = tuple(record for record in plan.records if record.id not in stored)
        known = plan.already_there + len(plan.records) - len(new)
        _store(store, replace(plan, records=new, already_there=known))
        stored.update(record.id for record in new)


def _store(store: "Store", plan: "ImportPlan") -> None:
    from scorekeeper.play.importing import apply_import

    warn(f"{plan.file_name}: {message}" for message in plan.warnings)
    count = len(plan.records)
    quiet = count < _LONG_IMPORT or not sys.stderr.isatty()
    with click.progressbar(length=count, label="Importing", file=sys.stderr, hidden=quiet) as bar:
        for done in apply_import(store, plan):
            bar.update(done - bar.pos)
    added = f"1 match added ({plan.records[0].id})" if count == 1 else f"{count} matches added"
    known = f", {plan.already_there} already in the history" if plan.already_there else ""
    click.echo(f"{plan.file_name}: {added}{known}.")
    if plan.skipped:
        games = ", ".join(f"{name} ({plays})" for name, plays in plan.skipped.items())
        total = sum(plan.skipped.values())
        click.echo(f"Skipped {total} play{'s' * (total != 1)} of other games: {games}.")


@click.command()
@click.argument("match", required=False)
@output_option
@click.option(
    "--paper",
    type=click.Choice(["letter", "a4"], case_sensitive=False),
    help="Default: the app's setting, or your region's size.",
)
@click.option("--player", "names", metavar="NAME", multiple=True, help="A name for a blank sheet.")
@game_option
@data_dir_option
def sheet(
    match: str | None, output: str, paper: str | None, names: tuple[str, ...], game: str | None
) -> None:
    """Write a score sheet as a PDF: blank, or a match's.

    MATCH is an id from `scorekeeper history`, or `last`.
    """
    from scorekeeper.catalog import DEFAULT_GAME, find_game
    from scorekeeper.cli.disk import write_file
    from scorekeeper.formats.sheet import render_blank, render_sheet
    from scorekeeper.i18n import default_paper

    if match is not None and (names or game):
        raise click.ClickException("--player and --game are for a blank sheet, without MATCH.")
    use_system_region()
    store = open_history(report_problems=match is not None)
    paper = paper or store.settings().paper or default_paper()
    if match is None:
        blank = find_game(game or DEFAULT_GAME, store.own_games())
        if blank.id == DEFAULT_GAME:
            blank = replace(blank, end=store.settings().end)
        drawn = render_blank(blank, names, paper)
    else:
        drawn = render_sheet(store.find(match), paper)
    write_file(output, drawn.pdf)
    warn(drawn.warnings)


@click.command()
@click.argument("match", required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(["backup", "csv", "xlsx", "bgsplay"], case_sensitive=False),
    required=True,
    help="Only a backup holds everything.",
)
@output_option
@data_dir_option
def export(
    match: str | None, form: Literal["backup", "csv", "xlsx", "bgsplay"], output: str
) -> None:
    """Write one match, or the whole history, to a file.

    MATCH is an id from `scorekeeper history`, or `last`.
    """
    from scorekeeper.cli.disk import write_file
    from scorekeeper.play import exporting

    store = open_history()
    match_id = None if match is None else store.find(match).id
    write_file(output, exporting.export(store, form, match_id).content)


COMMANDS = (import_, sheet, export)

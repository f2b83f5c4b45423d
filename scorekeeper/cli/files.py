"""The commands that store or write something: import, sheet and export."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import click

from scorekeeper.cli.console import open_history, use_system_region, warn, warn_of_sync_copies
from scorekeeper.cli.options import (
    data_dir_option,
    game_option,
    output_option,
    rule_option,
    rules_options,
    table_options,
)

if TYPE_CHECKING:
    from scorekeeper.exchange.merging.steps import Resolution


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--on-conflict",
    type=click.Choice(["ask", "mine", "theirs", "both"], case_sensitive=False),
    default="ask",
    help="For what has changed here and in the file, or may be one play. "
    "Default: keep ours, and name it.",
)
@click.option(
    "--restore-deleted/--keep-deleted",
    help="Whether to bring back what was deleted here. Default: it stays deleted.",
)
@click.option("--accept-altered", is_flag=True, help="Take a backup that was edited or damaged.")
@rules_options
@data_dir_option
def import_(
    files: tuple[str, ...],
    on_conflict: "Resolution",
    restore_deleted: bool,
    accept_altered: bool,
    **rules: Any,
) -> None:
    """Add score tables, backups, BG Stats or BGG plays, or games.

    Every file is checked before any is stored. A backup also brings changes and deletions.
    A FILE may be the link of a passed match or night.
    """
    from scorekeeper.cli.disk import read_file
    from scorekeeper.cli.import_report import in_other_games, report, warnings
    from scorekeeper.cli.tables import describe_reading, read_table
    from scorekeeper.exchange.importing import apply_import, plan_for, read_import
    from scorekeeper.exchange.link import has_link
    from scorekeeper.exchange.merging.steps import Choices
    from scorekeeper.exchange.sync_copies import take_in_copies

    use_system_region()
    # Not yet merging the file-sync copies, which would move away one that is named here.
    store = open_history(report_problems=False)
    warn(store.health.problems())
    options = table_options(store, **rules)
    choices = Choices(on_conflict, bring_back=restore_deleted)
    sources = (
        ("link", name.encode(errors="replace")) if has_link(name) else (name, read_file(name))
        for name in files
    )
    read, games = [], store.games()
    for name, data in sources:
        reader = partial(read_import, store, name, data, games)
        read.append((name, contents := read_table(reader, options, rules["house_rules"])))
        games += contents.games_beyond(games, contents.records)
        if contents.altered and not accept_altered:
            raise click.ClickException(
                f"{name}: {' '.join(contents.warnings)} Use --accept-altered to import it as it is."
            )
    take_in_copies(store)
    for name, contents in read:
        changes_game = not options.game or on_conflict == "theirs"
        plan = plan_for(store, name, contents, changes_game=changes_game)
        if not changes_game:
            warn(f"{name}: {message}" for message in in_other_games(store, plan))
        warn(f"{name}: {message}" for message in warnings(store, plan, choices))
        describe_reading(name, contents, rules["house_rules"])
        try:
            list(apply_import(store, plan, choices))
        except KeyboardInterrupt:
            raise click.ClickException(
                f"{name}: Cancelled. What has been added stays. Import it again for the rest."
            ) from None
        click.echo("\n".join(report(plan, choices)))
    take_in_copies(store)
    warn_of_sync_copies(store)


@click.command()
@click.argument("match", required=False)
@output_option
@click.option(
    "--paper",
    type=click.Choice(["letter", "a4"], case_sensitive=False),
    help="Default: the app's setting, or your region's size.",
)
@click.option("--player", "names", metavar="NAME", multiple=True, help="A name for a blank sheet.")
@click.option("--evening", is_flag=True, help="A blank sheet with several short matches.")
@game_option
@rule_option
@data_dir_option
def sheet(
    match: str | None,
    output: str,
    paper: str | None,
    names: tuple[str, ...],
    evening: bool,
    game: str | None,
    house_rules: dict[str, str],
) -> None:
    """Write a score sheet as a PDF: blank, or a match's.

    MATCH is an id from `scorekeeper history`, or `last`.
    """
    from scorekeeper.cli.disk import write_file
    from scorekeeper.games.catalog import DEFAULT_GAME, find_game
    from scorekeeper.i18n import default_paper
    from scorekeeper.paper import render_blank, render_sheet
    from scorekeeper.paper.evening import render_evening

    if match is not None and (names or game):
        raise click.ClickException("--player and --game are for a blank sheet, without MATCH.")
    if match is not None and house_rules:
        raise click.ClickException("--rule is for a blank sheet: a match keeps its own rules.")
    if match is not None and evening:
        raise click.ClickException("--evening is for a blank sheet, without MATCH.")
    use_system_region()
    store = open_history(report_problems=match is not None)
    paper = paper or store.settings().paper or default_paper()
    if match is None:
        blank = find_game(game or DEFAULT_GAME, store.own_games()).with_rules(house_rules)
        if blank.id == DEFAULT_GAME:
            blank = replace(blank, end=store.settings().end)
        drawn = (render_evening if evening else render_blank)(blank, names, paper)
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
    from scorekeeper.exchange import exporting

    store = open_history()
    match_id = None if match is None else store.find(match).id
    write_file(output, exporting.export(store, form, match_id).content)


COMMANDS = (import_, sheet, export)

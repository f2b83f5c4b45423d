"""Files that LibreOffice itself has saved, and our exports as it opens them."""

import os
import shutil
import subprocess
from dataclasses import replace
from datetime import date

import pytest
from openpyxl import load_workbook

from scorekeeper.exchange.exporting import export
from scorekeeper.games.catalog import find_game
from scorekeeper.i18n import use_locale
from tests.files import ROWS, TOTALS, boxes, load, read_all, xlsx
from tests.matches import NAMES, ROUNDS, WORKED, match_from

BOXES = dict(zip(NAMES, map(list, zip(*ROUNDS, strict=True)), strict=True))
# The separator and the code page of a CSV file, as LibreOffice numbers them.
CSV = {"en-US": "44,34,76", "de-DE": "59,34,1"}
SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale">
<value>{}</value></prop></item></oor:items>"""


@pytest.fixture(scope="module", params=CSV)
def locale(request):
    return request.param


@pytest.fixture(scope="module")
def convert(locale, tmp_path_factory):
    """`convert({name: content}, to)` opens files in LibreOffice and saves each in another form."""
    if not (program := shutil.which("soffice")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice is not installed")
    profile = tmp_path_factory.mktemp("profile")
    (profile / "user").mkdir()
    (profile / "user" / "registrymodifications.xcu").write_text(SETTINGS.format(locale))

    def run(files, to, *options):
        folder = tmp_path_factory.mktemp("files")
        for name, content in files.items():
            (folder / name).write_bytes(content)
        command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless", *options]
        command += ["--convert-to", to, "--outdir", "out", *files]
        subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)
        return {path.stem: path for path in (folder / "out").iterdir()}

    return run


def formatted(book):
    """Dates and numbers then show as the locale writes them."""
    for row in book.worksheets[0].iter_rows():
        for cell in row:
            cell.number_format = "mm-dd-yy" if cell.is_date else "0.0"
    book.create_sheet("Scratch").sheet_state = "hidden"


def test_what_libreoffice_saves_is_read(convert, locale):
    sums = ["Total", *(f"=SUM({column}3:{column}7)" for column in "BCDEF")]
    finals = [["Date", "Zoë", "Tom"], [date(2026, 3, 14), 26.5, 67], [date(2026, 4, 2), 70, 70]]
    sources = {
        "rounds.xlsx": xlsx([[date(2026, 3, 14)], *ROWS, sums], change=formatted),
        "finals.xlsx": xlsx(finals, change=formatted),
    }
    for form in (
        "ods",
        "xlsx",
        f"csv:Text - txt - csv (StarCalc):{CSV[locale]},1,,0,false,true,true",
    ):
        saved = {name: path.read_bytes() for name, path in convert(sources, form).items()}
        contents = read_all(saved["rounds"])
        (match,) = contents.records
        assert (boxes(match), match.date, contents.warnings) == (BOXES, "2026-03-14", []), form
        assert contents.book.views[0].rows[-1][1:] in (
            [f"{n}{end}" for n in TOTALS] for end in ("", ".0", ",0")
        )
        results = read_all(saved["finals"], game=find_game("highest"), finals=True).records
        assert [(each.date, [(s.name, s.total) for s in each.seats]) for each in results] == [
            ("2026-03-14", [("Zoë", 26.5), ("Tom", 67)]),
            ("2026-04-02", [("Zoë", 70), ("Tom", 70)]),
        ], form
        if form.startswith("csv"):
            assert (b"26,5" if locale == "de-DE" else b"26.5") in saved["finals"]
        else:
            assert contents.book.remarks.left_out == ["Scratch"]


def test_our_exports_open_in_libreoffice_and_come_back(convert, locale, store, other):
    match = match_from(WORKED.replace("Hugo", "=1+1"))
    match = store.add(replace(match, date="2026-12-24T20:15:00", note="Crêpes; “cider”"))
    use_locale(locale[:2])
    try:
        files = {
            form: {
                f"{name}.{form}": export(store, form, which).content
                for name, which in (("one", match.id), ("all", None))
            }
            for form in ("csv", "xlsx")
        }
    finally:
        use_locale("en")
    as_csv = f"--infilter=Text - txt - csv (StarCalc):{CSV[locale][:2]},34,76"
    opened = [convert(files["csv"], "xlsx", as_csv), convert(files["xlsx"], "xlsx")]
    for saved in opened:
        rows = list(load_workbook(saved["one"], data_only=True).active.values)
        assert [cell.lstrip("'") for cell in rows[0]] == ["Round", *(s.name for s in match.seats)]
        assert [list(row[1:]) for row in rows[1:7]] == [*ROUNDS, TOTALS]
    for path in (
        path for saved in (*opened, convert(files["xlsx"], "ods")) for path in saved.values()
    ):
        (back,) = load(other, path.read_bytes()).contents.records
        assert (back.id, back.date, back.note) == (match.id, match.date, match.note), path
        assert boxes(back) == boxes(match)

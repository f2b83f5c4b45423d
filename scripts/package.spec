# PyInstaller's recipe. Run it through scripts/package.py, which says what goes in.
import gc
import shutil
import sys

from scripts import package

# The analysis keeps most of the many objects that it makes.
gc.disable()
found = Analysis(["package_main.py"], **package.contents(workpath))
code = PYZ(found.pure)
on_linux, on_windows = sys.platform == "linux", sys.platform == "win32"


def program(name, console):
    return EXE(
        code,
        found.scripts,
        name=name,
        console=console,
        icon=None if on_linux else str(package.ASSETS / "icon.png"),
        exclude_binaries=True,
        append_pkg=not on_windows,
    )


clicked = program("Scorekeeper", console=on_linux)
folder = COLLECT(clicked, found.binaries, found.datas, name="Scorekeeper", strip=on_linux)
if on_windows:
    # A Windows program either opens a terminal or cannot print to one. A terminal prefers .com
    # to .exe, and both find their code in Scorekeeper.pkg.
    shutil.copy(program("typed", console=True).name, f"{folder.name}/Scorekeeper.com")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Scorekeeper.app",
        icon=str(package.ASSETS / "icon.png"),
        bundle_identifier="app.scorekeeper.desktop",
        version=package.VERSION,
        # The window is the browser's, so the program itself has no place in the Dock.
        info_plist={"LSUIElement": True, "NSLocalNetworkUsageDescription": package.WHY_NETWORK},
    )

"""Runs in Pyodide at build time: imports the screens, and lists the modules which that took."""

import sys
from importlib import import_module
from pathlib import Path

sys.path.insert(0, "/job/app.zip")
import_module("scorekeeper.platforms.browser.boot").import_screens()
Path("/job/modules.txt").write_text("\n".join(sys.modules))

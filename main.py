"""The launcher that `flet build` packs into the native apps."""

import flet as ft

from scorekeeper.platforms.native import main
from scorekeeper.resources import ASSETS

if __name__ == "__main__":
    ft.run(main, assets_dir=str(ASSETS))

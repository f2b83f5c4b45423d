"""Brings the catalogues in assets/locales in line with the source, and compiles them.

Run it after changing a message, fill in the empty entries that it lists, and run it again.
"""

import io
import json
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
LOCALES = ROOT / "assets" / "locales"
LANGUAGES = sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir())

Message = str | tuple[str, str]


def source_messages() -> list[Message]:
    """Every message of the code and of the bundled games. A plural one is a pair."""
    keywords = {"_": None, "N_": None, "ngettext": (1, 2)}
    sources = [("**.py", "python"), ("**/templates/*.html", "jinja2")]
    messages = extract_from_dir(ROOT / "scorekeeper", sources, keywords=keywords)
    found = {each[2] for each in messages}
    for path in (ROOT / "assets" / "games").glob("*.json"):
        game = json.loads(path.read_bytes())
        found |= {game[field] for field in ("points", "help") if field in game}
        parts = [part for key in ("counter", "categories", "bonuses") for part in game.get(key, ())]
        found |= {part["name"] for part in parts if any(map(str.isalpha, part["name"]))}
    return sorted(found, key=lambda each: each if isinstance(each, str) else each[0])


def catalogue_path(language: str, suffix: str) -> Path:
    return LOCALES / language / "LC_MESSAGES" / f"scorekeeper.{suffix}"


def read_catalogue(language: str) -> Catalog:
    with catalogue_path(language, "po").open("rb") as file:
        return read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    content = io.BytesIO()
    write_mo(content, catalogue)
    return content.getvalue()


def update(language: str, messages: list[Message]) -> list[Message]:
    """Add new messages, drop stale ones, and return those that have no translation."""
    catalogue = read_catalogue(language)
    known = {message.id: message.string for message in catalogue if message.id}
    for stale in known:
        catalogue.delete(stale)
    for message in messages:
        catalogue.add(message, known.get(message)).flags.clear()
    with catalogue_path(language, "po").open("wb") as file:
        write_po(file, catalogue, width=100)
    catalogue_path(language, "mo").write_bytes(compiled(read_catalogue(language)))
    return [each for each in messages if not any(known.get(each) or ())]


if __name__ == "__main__":
    wanted = source_messages()
    missing = [(code, message) for code in LANGUAGES for message in update(code, wanted)]
    for code, message in missing:
        print(f"{code}: no translation of {message!r}")
    sys.exit(bool(missing))

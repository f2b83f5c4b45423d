"""Bytes to text, JSON and XML, whichever way they were saved, and within the limits."""

import codecs
import json
import re
from itertools import accumulate
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from scorekeeper.formats.errors import broken_file, foreign_file
from scorekeeper.formats.limits import check_depth, check_parts
from scorekeeper.i18n import _
from scorekeeper.rules.errors import ScorekeeperError

_SAMPLE = 65536
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,80}encoding=["']([\w-]{1,20})["']""")
# What other code pages look like when read as Windows-1252: "LŽa", "£ukasz", "Äìèòðèé".
_GARBLED = re.compile(r"[\ufffdƒ†‡ˆ‰˜¡-¬¯±³¶¸¹¼-¿‚][a-z]|[a-z][ŠŒŽŸ³¹ˆƒ]|[A-Z][ŠŽŸ][a-z]|[À-ÿ]{4}")
_CODE_PAGES = ["cp1252", "cp1250", "cp1251", "cp1253", "mac_roman", "cp850"]
# The closing quote is optional, or a cut-off string would be scanned again from each quote in it.
_JSON_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


def decode_text(content: bytes) -> tuple[str, list[str]]:
    """The text, and a warning if its encoding had to be guessed."""
    # This tells UTF-8, -16 and -32 apart by a BOM or by zero bytes, and needs no JSON for it.
    encoding = json.detect_encoding(content)
    warnings: list[str] = []
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise broken_file(error.reason) from error
        text, warnings = _decode_code_page(content)
    if _BINARY.search(text, 0, _SAMPLE):
        raise foreign_file()
    # Old DOS tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a"), warnings


def _decode_code_page(content: bytes) -> tuple[str, list[str]]:
    if declared := _DECLARED.match(content):
        try:
            if codecs.lookup(name := declared[1].decode()).name.startswith(("iso", "cp", "mac")):
                return content.decode(name), []
        except (LookupError, UnicodeError):
            pass
    text = content.decode("cp1252", errors="replace")
    if not _GARBLED.search(text, 0, _SAMPLE) or _BINARY.search(text, 0, _SAMPLE):
        return text, []
    from charset_normalizer import from_bytes

    guess = from_bytes(content[:_SAMPLE], cp_isolation=_CODE_PAGES).best()
    warning = _("The file's encoding was guessed. If names look wrong, save it as UTF-8.")
    return content.decode(guess.encoding if guess else "cp1252", errors="replace"), [warning]


def _number(text: str) -> float:
    """Some tools save every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


def parse_json(text: str) -> Any:
    brackets = _JSON_STRING.sub("", text).encode(errors="replace").translate(_STEPS, _NOT_BRACKETS)
    check_parts(brackets.count(1), len(text))
    check_depth(max(accumulate(memoryview(brackets).cast("b")), default=0))
    try:
        return json.loads(text, strict=False, parse_float=_number)
    except ValueError as error:
        raise broken_file(error) from error


class _Depth:
    """A parser's target that only watches how deep the elements go."""

    def __init__(self) -> None:
        self._depth = 0

    def start(self, _tag: str, _attributes: dict[str, str]) -> None:
        self._depth += 1
        check_depth(self._depth)

    def end(self, _tag: str) -> None:
        self._depth -= 1

    def close(self) -> None:
        pass


def _feed(source: str | bytes, target: Any) -> Any:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    parser = DefusedXMLParser(target=target)
    try:
        parser.feed(source)
        return parser.close()
    except DefusedXmlException as error:
        raise ScorekeeperError(
            _("The file declares XML entities, which are not safe to read.")
        ) from error
    except (ParseError, ValueError, LookupError) as error:
        raise broken_file(error) from error


def check_xml(source: str | bytes) -> None:
    """Refuses XML that is malformed, too deep or declares entities, without building it."""
    _feed(source, _Depth())


def parse_xml(text: str) -> Element:
    check_xml(text)
    root: Element = _feed(text, TreeBuilder())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root

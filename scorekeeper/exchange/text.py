"""Bytes to text, JSON and XML, whichever way they were saved, and within the limits."""

import json
import re
from itertools import accumulate
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import tidy
from scorekeeper.base.progress import tell_progress
from scorekeeper.exchange.errors import broken_file, foreign_file
from scorekeeper.exchange.limits import MAX_DEPTH, MEGABYTE, check_depth, check_parts
from scorekeeper.i18n import N_, _, region

CODE_PAGES = {
    "cp1252": N_("Western"),
    "cp1250": N_("Central European"),
    "cp1251": N_("Cyrillic"),
    "cp1253": N_("Greek"),
    "cp1254": N_("Turkish"),
    "mac-roman": N_("Older Mac"),
}
"""Those that the app offers. The command line takes any."""

_SAMPLE = 65536
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
# The code page in which Windows saves text, by region. Elsewhere it is cp1252.
_CODE_PAGES = {
    "cp1250": "AL BA CZ HR HU PL RO SI SK",
    "cp1251": "BG BY KZ MK RU UA",
    "cp1253": "CY GR",
    "cp1254": "AZ TR",
    "cp1255": "IL",
    "cp1257": "EE LT LV",
}
# The closing quote is optional, or a cut-off string would be scanned again from each quote in it.
_JSON_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')
_NEXT_PAGE = re.compile(r"(?<=</plays>)\s*\ufeff?(?=<\?xml|<plays\b)")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


class OtherAlphabet(ScorekeeperError):
    """The user has to name the file's code page."""


class Decoded(NamedTuple):
    """`code_page` is the one that was assumed, or "" for Unicode and for one that was named."""

    text: str
    code_page: str


def decode_text(content: bytes, encoding: str | None = None) -> Decoded:
    """Unicode, or else the code page of the user's region, as a spreadsheet would have it."""
    from charset_normalizer import from_bytes

    if encoding:
        return Decoded(_checked(_decode_as(content, encoding)), "")
    regional = next((page for page, at in _CODE_PAGES.items() if region() in at.split()), "cp1252")
    # With one byte for a sample, the library takes the first that fits. A few names are too little
    # for its guesses by language.
    found = from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=["utf_8", "utf_16", "utf_32", regional],
        preemptive_behaviour=False,
    ).best()
    if found is None:
        _checked(content[:_SAMPLE].decode("ascii", "replace"))
        message = _("The file is neither Unicode nor {encoding}. Which alphabet is it in?")
        raise OtherAlphabet(message.format(encoding=regional))
    return Decoded(_checked(str(found)), regional * (found.encoding == regional))


def _decode_as(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except LookupError:
        message = _("There is no encoding “{name}”. Examples are utf-8, cp1250 and mac-roman.")
    except ValueError:
        message = _("The file is not written in the encoding “{name}”.")
    raise ScorekeeperError(message.format(name=tidy(encoding)[:40]))


def _checked(text: str) -> str:
    if _BINARY.search(text, 0, _SAMPLE):
        raise foreign_file()
    # Old DOS tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a")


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
        raise broken_file() from error


class _Depth:
    """A parser's target that only watches how deep the elements go."""

    def __init__(self) -> None:
        self._depth = 0

    def start(self, _tag: str, _attributes: object) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            check_depth(self._depth)

    def end(self, _tag: str) -> None:
        self._depth -= 1

    def close(self) -> None:
        pass


def feed_xml(source: str | bytes, target: Any) -> Any:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    parser = DefusedXMLParser(target=target)
    if isinstance(target, _Depth):
        # Straight from expat: a workbook has millions of elements, and their names do not matter.
        expat = parser.parser
        expat.StartElementHandler, expat.EndElementHandler = target.start, target.end
        # Any quick function will do, to keep the texts from a slow one.
        expat.CharacterDataHandler = len
    try:
        for start in range(0, len(source), MEGABYTE):
            if start:
                tell_progress(start // MEGABYTE, len(source) // MEGABYTE + 1)
            parser.feed(source[start : start + MEGABYTE])
        return parser.close()
    except DefusedXmlException as error:
        raise ScorekeeperError(
            _("The file declares XML entities, which are not safe to read.")
        ) from error
    except (ParseError, ValueError, LookupError) as error:
        raise broken_file() from error


def check_xml(source: str | bytes) -> None:
    """Refuses XML that is malformed, too deep or declares entities, without building it."""
    feed_xml(source, _Depth())


def parse_xml(text: str) -> Element:
    """Pages that were saved one after another count as one document."""
    first, *others = map(_parse_page, _NEXT_PAGE.split(text))
    for page in others:
        first.extend(page)
    return first


def _parse_page(text: str) -> Element:
    check_xml(text)
    root: Element = feed_xml(text, TreeBuilder())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root

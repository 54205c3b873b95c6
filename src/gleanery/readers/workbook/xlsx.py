"""Streaming an XLSX workbook (ECMA-376), in memory that follows its filled cells.

Rows repeat their markup and differ in their text. So the text is lifted out of each row, and the
XML parser sees each kind of markup only once, which is several times as fast as parsing it all.
"""

from __future__ import annotations

import html
import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import IO, NamedTuple

from lxml import etree

from gleanery.errors import LimitError
from gleanery.readers.sheet import Rows, Sheet, spread
from gleanery.readers.workbook.number_formats import BUILT_IN, Formatter, formatter, general

MAX_SHEET = 4 * 2**30
"""Bytes of XML in one sheet, which is streamed."""
MAX_HELD = 2**30
"""Bytes of XML in any part that is held in memory, such as the shared strings."""

_BLOCK = 2**19
_MOST_LINKED_ROWS = 1000
"""One link can cover a range of cells, up to the whole sheet."""

_ROOT_PREFIX = re.compile(r"<(\w+:)(?:worksheet|sst)\b")
_DATA_START = re.compile(rb"<(?:\w+:)?sheetData\b[^>]*>")
_DATA_END = re.compile(rb"</(?:\w+:)?sheetData\s*>")
_TEXT_NODE = re.compile(r">([^<]+)<")
_ROW_NUMBER = re.compile(r"""[^>]*?\br\s*=\s*["'](\d+)""")
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d*)")
_PLAIN_STRING = re.compile(r'><t(?: xml:space="preserve")?>([^<]*)</t></si>')
_CDATA = re.compile(r"<!\[CDATA\[(.*?)\]\]>", re.DOTALL)
_ESCAPED = re.compile(r"_x(?!D[89A-F])([0-9A-F]{4})_", re.IGNORECASE)
_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*(?:\)|[,;]\s*(?:"([^"]*)"\s*\))?)', re.I)
_TRUE = ("1", "true")

_Convert = Callable[[str], str]
_BLANK: tuple[int, _Convert] = (-1, str)


class _RowPlan(NamedTuple):
    """How to read the rows that have some markup. Numbers are indexes of their text nodes."""

    cells: list[tuple[int, _Convert]]
    runs: list[tuple[int, list[int]]]
    """The columns whose text is in several nodes."""
    formulas: list[tuple[int, int, bool]]
    """The column and the text of each formula, and whether its result was saved."""
    hidden: bool


def sheets(binary: IO[bytes]) -> Iterator[Sheet]:
    with zipfile.ZipFile(binary) as package:
        yield from _Workbook(package).sheets()


class _Workbook:
    def __init__(self, package: zipfile.ZipFile) -> None:
        self._package = package
        self._parts = {one.filename.lower().replace("\\", "/"): one for one in package.infolist()}
        self._path = self._related("", "officeDocument") or "xl/workbook.xml"
        self._root = self._xml(self._path)
        self._strings: list[str] = []
        self._unread_strings = self._shared_strings()
        self._formats = self._cell_formats()
        self._plan = lru_cache(maxsize=4096)(self._planned)

    def sheets(self) -> Iterator[Sheet]:
        targets = self._relationships(self._path)
        for entry in self._root.iterfind("{*}sheets/{*}sheet"):
            kind, path = targets[_relationship_id(entry)]
            if kind == "worksheet":
                sheet = Sheet(entry.get("name", ""), hidden="idden" in entry.get("state", ""))
                sheet.rows = self._rows(sheet, path)
                yield sheet

    def _open(self, path: str, limit: int = MAX_HELD) -> IO[bytes]:
        part = self._parts[path.lower()]
        if part.file_size > limit:
            raise LimitError("readers.workbook_too_large", limit=limit >> 20)
        return self._package.open(part)

    def _xml(self, path: str) -> etree._Element:
        with self._open(path) as part:
            return etree.parse(part).getroot()

    def _relationships(self, path: str) -> dict[str, tuple[str, str]]:
        """Return the kind and the target of each, by its id."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        found = {}
        for one in self._xml(listing) if listing.lower() in self._parts else ():
            target = one.get("Target", "")
            if one.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
            found[one.get("Id", "")] = one.get("Type", "").rpartition("/")[2], target
        return found

    def _related(self, path: str, kind: str) -> str:
        targets = (target for its, target in self._relationships(path).values() if its == kind)
        return next((target for target in targets if target.lower() in self._parts), "")

    def _shared_strings(self) -> Iterator[list[str]]:
        path = self._related(self._path, "sharedStrings")
        for items in _split(self._open(path), "<si") if path else ():
            joined = "".join(items)
            plain = _PLAIN_STRING.findall(joined)
            if len(plain) < len(items):
                yield list(map(_rich_text, items))
            else:
                yield list(map(_unescaped, plain)) if "&" in joined or "_x" in joined else plain

    def _string(self, index: str) -> str:
        """The strings are read only as far as needed, so that a look at the first rows is quick."""
        try:
            return self._strings[int(index)]
        except IndexError:
            for more in self._unread_strings:
                self._strings += more
                if int(index) < len(self._strings):
                    break
            return self._strings[int(index)]

    def _cell_formats(self) -> list[Formatter]:
        if not (path := self._related(self._path, "styles")):
            return []
        styles, settings = self._xml(path), self._root.find("{*}workbookPr")
        from_1904 = settings is not None and settings.get("date1904") in _TRUE
        codes = BUILT_IN | {
            int(one.get("numFmtId", 0)): one.get("formatCode", "")
            for one in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        return [
            formatter(codes.get(int(one.get("numFmtId", 0)), ""), from_1904)
            for one in styles.iterfind("{*}cellXfs/{*}xf")
        ]

    def _rows(self, sheet: Sheet, path: str) -> Rows:
        self._describe(sheet, path)
        number, split, plan_for = 0, _TEXT_NODE.split, self._plan
        for rows in _split(self._open(path, MAX_SHEET), "<row", end="</sheetData"):
            for row in rows:
                nodes = split(row)
                markup, texts = "\0".join(nodes[::2]), nodes[1::2]
                number = int(stated[1]) if (stated := _ROW_NUMBER.match(row)) else number + 1
                # Take the row's number out of its references, if nothing else ends in it.
                if markup.count(ending := f'{number}"') == markup.count(' r="'):
                    markup = markup.replace(ending, '"')
                plan = plan_for(markup)
                texts.append("")
                cells = [convert(texts[at]) for at, convert in plan.cells]
                if plan.runs or plan.formulas or plan.hidden:
                    _complete(sheet, number, cells, texts, plan)
                yield number, cells

    def _describe(self, sheet: Sheet, path: str) -> None:
        """Merges and links stand after the cells, so they take a pass of their own."""
        with self._open(path, MAX_SHEET) as part:
            root = etree.fromstring(_without_cells(part))
        for column in root.iterfind("{*}cols/{*}col"):
            if column.get("hidden") in _TRUE or column.get("width") == "0":
                first, last = (int(column.get(end, 1)) for end in ("min", "max"))
                sheet.hidden_columns.append(range(first - 1, last))
        for merge in root.iterfind("{*}mergeCells/{*}mergeCell"):
            sheet.merge(*_range(merge.get("ref", "")))
        targets = self._relationships(path)
        for link in root.iterfind("{*}hyperlinks/{*}hyperlink"):
            if url := targets.get(_relationship_id(link), ("", ""))[1]:
                top, left, bottom, _ = _range(link.get("ref", ""))
                fragment = f"#{link.get('location')}" if link.get("location") else ""
                for row in range(top, bottom + 1)[:_MOST_LINKED_ROWS]:
                    sheet.link(row, left, url + fragment)

    def _planned(self, markup: str) -> _RowPlan:
        first, *others = markup.split("\0")
        row = _fragment("<row" + first + "".join(f">{at}<{one}" for at, one in enumerate(others)))
        cells: dict[int, tuple[int, _Convert]] = {}
        runs, formulas, column = [], [], -1
        for cell in row.iterfind("c"):
            column = _range(cell.get("r", ""))[1] if cell.get("r") else column + 1
            nodes = [int(t.text) for t in (*cell.iterfind("v"), *_text_nodes(cell)) if t.text]
            if (formula := cell.find("f")) is not None:
                is_saved = bool(nodes) or cell.get("t") == "str"
                formulas.append((column, int(formula.text or -1), is_saved))
                cells[column] = _BLANK
            if nodes:
                cells[column] = nodes[0], self._converter(cell.get("t"), int(cell.get("s") or 0))
            if len(nodes) > 1 and cell.find("v") is None:
                runs.append((column, nodes))
        hidden = bool(cells) and row.get("hidden") in _TRUE
        return _RowPlan(spread(sorted(cells.items()), _BLANK), runs, formulas, hidden)

    def _converter(self, kind: str | None, style: int) -> _Convert:
        if kind == "s":
            return self._string
        if kind == "b":
            return lambda flag: str(flag in _TRUE).lower()
        if kind == "d":
            return lambda iso: iso.replace("T", " ").removesuffix("Z").removesuffix(" 00:00:00")
        if kind in (None, "n"):
            return partial(_number, self._formats[style] if style < len(self._formats) else general)
        return _unescaped


def _number(show: Formatter, text: str) -> str:
    if show is general and text.isdigit():
        return text  # Every digit of a long id, which a float would lose.
    try:
        return show(float(text))
    except ValueError:
        return _unescaped(text)


def _complete(
    sheet: Sheet, number: int, cells: list[str], texts: list[str], plan: _RowPlan
) -> None:
    sheet.hidden_rows += plan.hidden
    for column, nodes in plan.runs:
        cells[min(column, len(cells) - 1)] = _unescaped("".join(texts[at] for at in nodes))
    for column, at, is_saved in plan.formulas:
        if column < len(cells) and (link := _LINK_FORMULA.match(_unescaped(texts[at]))):
            sheet.link(number, column, link[1])
            # XlsxWriter saves 0 as the result of every formula.
            cells[column] = link[2] or cells[column] or link[1]
        else:
            sheet.unsaved_formulas += not is_saved


def _split(part: IO[bytes], tag: str, end: str = "</sst") -> Iterator[list[str]]:
    """Yield lists of the elements that start with `tag`, each from just after the tag's name."""
    with io.TextIOWrapper(part, "utf-8-sig") as stream:
        text, has_started = stream.read(_BLOCK), False
        prefix = root[1] if (root := _ROOT_PREFIX.search(text, 0, 1000)) else ""
        while True:
            text += (more := stream.read(_BLOCK))
            if prefix:
                text = text.replace(f"<{prefix}", "<").replace(f"</{prefix}", "</")
            if "<![CDATA[" in text:
                text = _CDATA.sub(lambda section: html.escape(section[1]), text)
            text, has_ended, _ = text.partition(end)
            before, *elements = text.split(tag)
            if has_ended or not more:
                yield elements if has_ended or has_started or tag == "<si" else []
                return
            has_started = has_started or bool(elements)
            text = tag + elements.pop() if elements else before[-len(end) :]
            if len(text) > MAX_HELD >> 4:
                raise LimitError("readers.workbook_too_large", limit=MAX_HELD >> 24)
            yield elements


def _without_cells(part: IO[bytes]) -> bytes:
    head = b""
    while not (start := _DATA_START.search(head)):
        if not (more := part.read(_BLOCK + len(head))) or len(head) > MAX_HELD >> 4:
            return head
        head += more
    tail = head[start.end() :]
    if not start[0].endswith(b"/>"):
        while not (b"sheetData" in tail and (end := _DATA_END.search(tail))):
            if not (more := part.read(_BLOCK)):
                raise ValueError("a sheet is cut short")
            tail = tail[-64:] + more
        tail = tail[end.start() :]
    return head[: start.end()] + tail + part.read(MAX_HELD >> 2)


def _fragment(xml: str) -> etree._Element:
    """Parse an element whose attributes have prefixes that are declared elsewhere."""
    return etree.fromstring(xml, etree.XMLParser(recover=True))


def _text_nodes(element: etree._Element) -> Iterator[etree._Element]:
    """Phonetic guides (rPh) are left out, as they are not part of the text."""
    return (t for t in element.iter("t") if next(t.iterancestors("rPh"), None) is None)


def _rich_text(item: str) -> str:
    if plain := _PLAIN_STRING.fullmatch(item):
        return _unescaped(plain[1])
    text = "".join(node.text or "" for node in _text_nodes(_fragment(f"<si{item}")))
    return _unescaped(text.replace("&", "&amp;"))


def _unescaped(text: str) -> str:
    if "&" in text:
        text = html.unescape(text)
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def _relationship_id(element: etree._Element) -> str:
    return next((str(v) for name, v in element.items() if str(name).endswith("}id")), "")


def _range(reference: str) -> tuple[int, int, int, int]:
    corners = [
        (int(row or 0), sum((ord(c) - 64) * 26**at for at, c in enumerate(reversed(letters))) - 1)
        for letters, row in _REFERENCE.findall(reference)
    ]
    return (*corners[0], *corners[-1])

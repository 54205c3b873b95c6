"""Terms from the files that people keep them in: a table, or Solr's list of synonyms."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from msgspec.structs import replace

from gleanery.errors import FormatError, GleaneryError, LimitError, NotFoundError, UsageError
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Remark, Tell, loss, note
from gleanery.readers.sheet import Rows
from gleanery.readers.sniff import sample
from gleanery.readers.tables import sheets
from gleanery.readers.text import numbered_lines
from gleanery.text.fold import fold
from gleanery.text.vocabulary import MAX_TERMS, Glossary, Term

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_HEADINGS = {
    "name": "term|name|word|(standard|preferred|canonical)(term|name)?"
    "|术语|标准(词|术语|名称?)|词条?|名称|主词",
    "variants": r"(variant|synonym|alias(es)?|othername)s?\d*"
    r"|(别名|别称|俗称|同义词|近义词|变体)\d*",
    "narrower": r"narrower(terms?)?\d*|下位词\d*",
    "english": "english|en|英文|英语|英文名称?",
    "kind": "kind|type|category|类别|类型|分类",
}
_ABOVE_HEADER = 10
_IN_A_CELL = re.compile(r"[|,;，；、\n]")
_SOLR_NAME = re.compile(r"(?:\\.|[^\\,，;；、\t])+")

Entries = Iterator[tuple[int, dict[str, list[str]]]]
"""Each line's number, and its names by the part that they play."""


def read_terms(path: Path, own: Iterable[Term], tell: Tell) -> list[Term]:
    """Return a file's terms, less those that are faulty or at odds with the `own` ones."""
    if not path.is_file():
        raise NotFoundError("importer.no_such_file", path=path)

    def remark(said: Remark) -> None:
        tell(replace(said, file=str(path)))

    try:
        terms = list(_checked(_entries(InputFile.at(path), remark), Glossary(own), remark))
    except GleaneryError as error:
        raise type(error)("readers.in_file", place=path.name, message=error) from error
    if not terms:
        raise FormatError("importer.no_terms", path=path.name)
    return terms


def _checked(entries: Entries, glossary: Glossary, tell: Tell) -> Iterator[Term]:
    for count, (line, parts) in enumerate(entries, 1):
        if count > MAX_TERMS:
            raise LimitError("importer.too_many_terms", limit=MAX_TERMS)
        name, *others = parts.get("name") or [""]
        english, kind = (" ".join(parts.get(part, ())) for part in ("english", "kind"))
        try:
            term = Term.checked(
                name, others + parts.get("variants", []), parts.get("narrower", ()), english, kind
            )
            glossary.add(term)
        except UsageError as error:
            tell(loss("importer.bad_term", line=line, cause=error))
        else:
            yield term


def _entries(file: InputFile, tell: Tell) -> Entries:
    if (kind := sample(file).kind) not in ("text", "workbook", "html"):
        raise FormatError("importer.not_terms")
    if kind == "text" and file.suffix not in _TABLES and not _has_tabs(file):
        yield from _solr(file, tell)
        return
    for number, (sheet, rows) in enumerate(sheets(file, tell)):
        head = list(islice(rows, _ABOVE_HEADER))
        start = next((at for at, (_, row) in enumerate(head) if _is_header(row)), None)
        if start is not None:
            for line, row in head[:start]:
                tell(note("readers.above_header", line=line, text=" ".join(row)))
            yield from _table(head[start], chain(head[start + 1 :], rows), tell)
        elif any(_part(cell) == "variants" for _, row in head[:1] for cell in row):
            raise FormatError("importer.no_term_column")
        elif number and head:
            tell(note("importer.sheet_without_terms", sheet=sheet))
        elif head:
            tell(note("importer.rows_as_terms"))
            for line, row in chain(head, rows):
                yield line, {"name": list(filter(None, _IN_A_CELL.split("|".join(row))))}


def _has_tabs(file: InputFile) -> bool:
    """Excel saves a table as .txt too."""
    head = [text for _, text in islice(numbered_lines(file, lambda _: None), _ABOVE_HEADER)]
    return any(_is_header(text.split("\t")) for text in head if "\t" in text)


def _part(heading: str) -> str:
    letters = re.sub(r"[\W_]", "", fold(heading))
    return next((part for part, names in _HEADINGS.items() if re.fullmatch(names, letters)), "")


def _is_header(row: list[str]) -> bool:
    parts = {_part(cell) for cell in row if cell}
    return "name" in parts and (len(parts - {""}) > 1 or len(parts) == 1)


def _table(header: tuple[int, list[str]], rows: Rows, tell: Tell) -> Entries:
    line, headings = header
    parts = list(map(_part, headings))
    if unused := [name for name, part in zip(headings, parts, strict=True) if name and not part]:
        tell(note("importer.unused_columns", line=line, names=unused))
    # Variants that were written with commas and no quotes run on past the last column.
    runs_on = parts[-1] in ("variants", "narrower")
    for line, row in rows:
        if row == headings:
            continue
        if any(row[len(parts) :]) and not runs_on:
            tell(loss("readers.wrong_width", line=line, cells=len(row), width=len(parts)))
            continue
        names: dict[str, list[str]] = {}
        for at, cell in enumerate(row):
            if cell and (part := parts[min(at, len(parts) - 1)]):
                is_list = part in ("variants", "narrower")
                names.setdefault(part, []).extend(_IN_A_CELL.split(cell) if is_list else [cell])
        yield line, names


def _solr(file: InputFile, tell: Tell) -> Entries:
    """Read `a, b, c` as a term and its variants, and `b, c => a` as variants and their term."""
    for line, text in numbered_lines(file, tell):
        text = text.strip("\ufeff \t\r\n")
        if not _solr_names(text) or text.startswith("#"):
            continue
        *before, last = (_solr_names(side) for side in re.split(r"(?<!\\)=>", text))
        if len(before) > 1:
            tell(loss("importer.two_arrows", line=line))
        elif before and len(last) > 1:
            # One word is widened to several, which need not equal each other.
            for name in before[0]:
                yield line, {"name": [name], "narrower": last}
        else:
            yield line, {"name": last, "variants": before[0] if before else []}


def _solr_names(side: str) -> list[str]:
    names = (re.sub(r"\\(.)", r"\1", name).strip().strip('" ') for name in _SOLR_NAME.findall(side))
    return [name for name in names if name]

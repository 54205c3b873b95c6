"""USPTO full text since 2001: three XML vocabularies, singly or joined into weekly files.

Only the root element ever reaches the parser. The DOCTYPE before it is thrown away, so no DTD and
no entity, inside or outside the file, can be fetched or expanded.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from html.entities import html5
from typing import IO

from lxml import etree
from msgspec import Struct

from gleanery.errors import FormatError
from gleanery.patents.size_limits import BLOCK, check_size
from gleanery.patents.uspto import document
from gleanery.patents.uspto.document import Document, Reference
from gleanery.readers.remarks import Remark
from gleanery.strings import collapse_spaces

Element = etree._Element

ROOT = re.compile(
    r"<(us-patent-grant|us-patent-application|patent-application-publication|PATDOC)[\s>]"
)

DOCTYPE = re.compile(r"<!DOCTYPE (?:us-patent-|patent-application-publication|PATDOC)")
"""A list of drawings in it can run on for longer than the part of a file that is examined."""

_BREAK = "\u2029"
_BLOCK_TAG = re.compile(
    r"<(?=(?:p|heading|claim-text|li|row|paragraph|PARA|H|CLMSTEP|ROW)[\s>])|<(?=(entry|ENTRY)[\s>])"
)
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][\w.-]*;)")
_GREEK = dict(
    zip(
        "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh".split(),  # noqa: SIM905
        "αβγδεζηθικλμνξοπρςστυφχψω",
        strict=True,
    )
)
# The files of 2001 to 2004 also use the ISO Greek names (&agr;, &Dgr;), which HTML lacks.
_CHARACTERS = (
    html5
    | {f"{name}gr;": letter for name, letter in _GREEK.items()}
    | {f"{name.upper()}gr;": letter.upper() for name, letter in _GREEK.items()}
)


class _Layout(Struct, frozen=True, kw_only=True):
    """Where one vocabulary keeps each part, as XPath from the root."""

    number: str
    kind: str
    date: str
    title: str
    application: str
    filed: str
    inventors: str
    assignees: str
    name_parts: tuple[str, ...]
    ipc: str
    uspc: str
    abstract: str
    claims: str
    description: str


_SINCE_2005 = _Layout(
    number="*/publication-reference/*/doc-number",
    kind="*/publication-reference/*/kind",
    date="*/publication-reference/*/date",
    title="*/invention-title",
    application="*/application-reference/*/doc-number",
    filed="*/application-reference/*/date",
    inventors="*[1]/*/inventors/inventor | *[1]/*/*/*[@app-type='applicant-inventor']",
    assignees="*/assignees/assignee",
    name_parts=("orgname", "first-name", "middle-name", "last-name"),
    ipc="*/classification-ipc/*[contains(name(), '-classification')] | */classifications-ipcr/*",
    uspc="*/classification-national/*[contains(name(), '-classification')]",
    abstract="abstract",
    claims="claims/claim",
    description="description",
)
_LAYOUTS = {
    "us-patent-grant": _SINCE_2005,
    "us-patent-application": _SINCE_2005,
    "patent-application-publication": _Layout(
        number="*/document-id/doc-number",
        kind="*/document-id/kind-code",
        date="*/document-id/document-date",
        title="*/*/title-of-invention",
        application="*/domestic-filing-data/application-number/doc-number",
        filed="*/domestic-filing-data/filing-date",
        inventors="*/inventors/*",
        assignees="*/assignee",
        name_parts=("organization-name", "given-name", "middle-name", "family-name"),
        ipc="*/*/classification-ipc//ipc",
        uspc="*/*/classification-us//uspc",
        abstract="subdoc-abstract//paragraph",
        claims="subdoc-claims//claim",
        description="subdoc-description",
    ),
    "PATDOC": _Layout(
        number="SDOBI/B100/B110",
        kind="SDOBI/B100/B130",
        date="SDOBI/B100/B140",
        title="SDOBI/B500/B540",
        application="SDOBI/B200/B210",
        filed="SDOBI/B200/B220",
        inventors="SDOBI//B721",
        assignees="SDOBI//B731",
        name_parts=("ONM", "FNM", "SNM"),
        ipc="SDOBI//B511 | SDOBI//B512",
        uspc="SDOBI//B521 | SDOBI//B522",
        abstract="SDOAB",
        claims="SDOCL//CLM",
        description="SDODE",
    ),
}


def documents(text: IO[str]) -> Iterator[Document | Remark]:
    """Read one document after another, holding only one in memory."""
    for line, markup in _roots(text):
        try:
            yield parse(markup)
        except FormatError as error:
            yield Remark(error.message, line, failed=True)


def _roots(text: IO[str]) -> Iterator[tuple[int, str]]:
    """Cut the text where each root element opens, and say on which line that is."""
    held: list[str] = []
    line = 1
    tail = ""  # may be the first half of a root's tag
    while block := text.read(BLOCK):
        block, position, searched = tail + block, 0, 0
        for root in ROOT.finditer(block):
            piece = "".join([*held, block[position : root.start()]])
            if ROOT.match(piece):
                yield line, piece
            line += piece.count("\n")
            held, position, searched = [], root.start(), root.end()
        cut = block.rfind("<", max(searched, len(block) - 40))
        cut = len(block) if cut < 0 else cut
        held.append(block[position:cut])
        tail = block[cut:]
        check_size(len(held) * BLOCK)
    if ROOT.match(piece := "".join([*held, tail])):
        yield line, piece


def parse(markup: str) -> Document:
    """Read the first document in the text."""
    root = _tree(markup)
    layout = _LAYOUTS[str(root.tag)]
    return Document(
        number=document.own_number(_text(root, layout.number)),
        kind=_text(root, layout.kind),
        date=document.iso_date(_text(root, layout.date)),
        title=_text(root, layout.title),
        application=_text(root, layout.application),
        filed=document.iso_date(_text(root, layout.filed)),
        inventors=_names(root, layout.inventors, layout.name_parts),
        assignees=_names(root, layout.assignees, layout.name_parts),
        classifications=[
            *document.classified("IPC", map(_code, _find(root, layout.ipc))),
            *document.classified("CPC", map(_code, _find(root, "*/classifications-cpc/*/*"))),
            *document.classified("USPC", map(_code, _find(root, layout.uspc))),
        ],
        abstract=_text(root, layout.abstract),
        claims=document.claims(_prose(claim) for claim in _find(root, layout.claims)),
        description=_text(root, layout.description),
        patent_citations=[_citation(cited) for cited in _find(root, "*[1]//patcit | *[1]//PCIT")],
        literature_citations=[
            Reference(collapse_spaces(_prose(cited)), _category(cited))
            for cited in _find(root, "*[1]//nplcit | *[1]//NCIT")
        ],
    )


def _tree(markup: str) -> Element:
    opening = ROOT.search(markup)
    if opening is None:
        raise FormatError("patents.not_patent_xml")
    closing = f"</{opening[1]}>"
    end = markup.find(closing)
    if end < 0:
        raise FormatError("patents.document_cut_off")
    markup = _ENTITY.sub(_numeric, markup[opening.start() : end + len(closing)])
    if opening[1] == "PATDOC":
        markup = _with_empty_tags_closed(markup)
    markup = _BLOCK_TAG.sub(lambda tag: " <" if tag[1] else f"{_BREAK}<", markup)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_pis=True)
    try:
        return etree.fromstring(markup.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise FormatError("patents.damaged", reason=error.msg) from error


def _numeric(entity: re.Match[str]) -> str:
    """Spell a named entity by number. An unknown one stays in the text as it is written."""
    return "".join(f"&#{ord(character)};" for character in _CHARACTERS.get(entity[1], entity[0]))


def _with_empty_tags_closed(markup: str) -> str:
    """The grants of 2001 are SGML, which writes an empty element with no closing tag."""
    closed = set(re.findall(r"</([\w-]+)", markup))
    return re.sub(
        r"<([\w-]++)([^<>]*+)(?<!/)>",
        lambda tag: tag[0] if tag[1] in closed else f"<{tag[1]}{tag[2]}/>",
        markup,
    )


def _find(element: Element, path: str) -> list[Element]:
    found: list[Element] = element.xpath(path)
    return found


def _raw(element: Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def _prose(element: Element) -> str:
    """The text in an element, a paragraph a line."""
    return "\n".join(filter(None, map(collapse_spaces, _raw(element).split(_BREAK))))


def _text(element: Element, path: str) -> str:
    return "\n".join(_prose(found) for found in _find(element, path))


def _names(root: Element, path: str, parts: tuple[str, ...]) -> list[str]:
    names = (
        " ".join(_prose(found) for part in parts for found in party.iter(part))
        for party in _find(root, path)
    )
    return list(dict.fromkeys(filter(None, names)))


def _code(element: Element) -> str:
    if element.find("main-group") is None:
        return "".join(text.strip("\n") for text in element.itertext()).strip()
    parts = ("section", "class", "subclass", "main-group", "subgroup")
    return "{}{}{} {}/{}".format(*(element.findtext(part, "").strip() for part in parts))


_CITATION_PARTS = {
    "country": "country",
    "doc-number": "number",
    "kind": "kind",
    "date": "date",
    "CTRY": "country",
    "DNUM": "number",
    "KIND": "kind",
    "DATE": "date",
    "name": "name",
    "SNM": "name",
}


def _citation(cited: Element) -> document.Citation:
    parts = {"country": "", "number": "", "category": _category(cited)}
    for part in cited.iter(*_CITATION_PARTS):
        parts[_CITATION_PARTS[str(part.tag)]] = collapse_spaces(_raw(part))
    return document.citation(**parts)


def _category(cited: Element) -> str:
    for sibling in cited.itersiblings(etree.Element):
        if sibling.tag == "category":
            return collapse_spaces(_raw(sibling)).removeprefix("cited by ")
        if str(sibling.tag).startswith("CITED-BY-"):
            return str(sibling.tag).removeprefix("CITED-BY-").lower()
    return ""

"""Pages that a user saved from Google Patents, or from the USPTO's former PatFT and AppFT sites."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import IO

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.errors import FormatError
from gleanery.pages.page import Page
from gleanery.patents import numbers
from gleanery.patents.size_limits import whole
from gleanery.patents.uspto import document
from gleanery.patents.uspto.document import Citation, Document, Reference
from gleanery.strings import collapse_spaces
from gleanery.values.lexicon import MONTHS

GOOGLE = re.compile(r"""<meta\s+name=["']?citation_patent_(?:publication_)?number""", re.I)
PATFT = re.compile(r"<title>\s*United States Patent(?: Application)?:\s*(\w+)", re.I)

_BREAK = "\u2029"
_BLOCK_TAG = re.compile(r"<(?=(?:br|p|div|li|heading|claim-text)\b)", re.I)
# A reissue marks what it removes with .[. and .]., and what it adds with .Iadd. and .Iaddend.
_CLAIM_START = re.compile(r"\n(?=(?:\.\[\.|\.Iadd\.)? ?\d{1,3}(?: ?- ?\d{1,3})?\. )")
_REISSUE_MARKS = {".[.": "[", ".].": "]", ".Iaddend.": "", ".Iadd.": ""}
_CLASS_CODE = re.compile(r"[A-HY]\d\d[A-Z] ?\d+/\d+")


def _tree(markup: str) -> LexborHTMLParser:
    # A mark before each block lets paragraphs be told apart in the text, whatever their nesting.
    return Page(_BLOCK_TAG.sub(f"{_BREAK}<", markup), "").tree


def _complete(text: IO[str]) -> str:
    markup = whole(text)
    if not re.search(r"(?i)</(?:body|html)>", markup):
        raise FormatError("patents.page_cut_off")
    return markup


def _prose(node: LexborNode | None) -> str:
    paragraphs = node.text().split(_BREAK) if node else []
    return "\n".join(filter(None, map(collapse_spaces, paragraphs)))


def google_documents(text: IO[str]) -> Iterator[Document]:
    """Read a page of Google Patents."""
    page = _tree(_complete(text))

    def first(selector: str) -> str:
        return _prose(page.css_first(selector))

    def each(selector: str) -> list[str]:
        return [_prose(node) for node in page.css(selector)]

    number = first("dd[itemprop=publicationNumber]")
    if not number:
        raise FormatError("patents.empty_google_page")
    kind = re.search(r"[A-Z]\d?$", number)
    codes = each("[itemprop=classifications] > [itemprop=Code]")
    yield Document(
        number=document.own_number(number),
        kind=kind[0] if kind else "",
        date=first("dd time[itemprop=publicationDate]"),
        title=first("span[itemprop=title]"),
        application=re.sub(r"\D", "", first("dd[itemprop=applicationNumber]")),
        filed=first("dd time[itemprop=filingDate]"),
        inventors=each("dd[itemprop=inventor]"),
        assignees=each("dd[itemprop=assigneeOriginal]"),
        classifications=document.classified("CPC", _narrowest(codes)),
        abstract=first("section[itemprop=abstract] [itemprop=content]"),
        claims=document.claims(each("section[itemprop=claims] :is(div.claim[num], claim)")),
        description=first("section[itemprop=description] [itemprop=content]"),
        # The lists that end in Orig and Family count families, not this document's own citations.
        patent_citations=_google_citations(page, "backwardReferences"),
        cited_by=_google_citations(page, "forwardReferences"),
        literature_citations=[
            Reference(title)
            for title in each("tr[itemprop=detailedNonPatentLiterature] [itemprop=title]")
        ],
        source="Google Patents page",
    )


def _narrowest(codes: list[str]) -> list[str]:
    """Google lists the path down to each class, from its section: keep the last of each path."""
    following = [*codes[1:], ""]
    return [code for code, after in zip(codes, following, strict=False) if len(after) <= 1]


def _google_citations(page: LexborHTMLParser, list_name: str) -> list[Citation]:
    citations = []
    for row in page.css(f"tr[itemprop={list_name}]"):
        cells = {
            node.attributes["itemprop"]: _prose(node)
            for node in row.css("td[itemprop], span")
            if "itemprop" in node.attributes
        }
        number = cells.get("publicationNumber", "")
        citations.append(
            Citation(
                number,
                numbers.key(number) or number,
                cells.get("publicationDate", ""),
                cells.get("assigneeOriginal", ""),
                "examiner" if "examinerCited" in cells else "",
            )
        )
    return citations


def patft_documents(text: IO[str]) -> Iterator[Document]:
    """Read a page of PatFT or AppFT. It has no structure but centred headings and table rows."""
    markup = _complete(text)
    title = PATFT.search(markup)
    front, *rest = re.split(r"(?i)<center>((?:\s*<[bi]>)+[^<]+)", markup)
    sections = {_plain(name): body for name, body in zip(rest[::2], rest[1::2], strict=True)}
    if title is None or "Claims" not in sections:
        raise FormatError("patents.no_claims_on_page")
    facts = {row[0].rstrip(": "): row[1] for row in _rows(markup) if len(row) == 2}
    dates = [date for row in _rows(front) if (date := _date(row[-1]))]
    people = re.sub(r"\([^()]*\)", "\n", facts.get("Inventors", ""))
    claims = _CLAIM_START.split("\n" + _plain(sections["Claims"]))
    for mark, printed in _REISSUE_MARKS.items():
        claims = [claim.replace(mark, printed).strip() for claim in claims]
    # An application's title has its number without the century.
    number = facts.get("United States Patent Application", title[1])
    references = _tree(_first_table(sections.get("Other References", "")))
    yield Document(
        number=document.own_number(number),
        kind=facts.get("Kind Code", ""),
        date=dates[0] if dates else "",
        title=_prose(_tree(front).css_first('font[size="+1"]')),
        application=re.sub(r"\D", "", facts.get("Appl. No.", "")),
        filed=_date(facts.get("Filed", "")),
        inventors=[document.given_name_first(name) for name in _parties(people)],
        assignees=_assignees(facts.get("Assignee", "")),
        classifications=[
            *document.classified(
                "IPC",
                _CLASS_CODE.findall(
                    facts.get("Current International Class") or facts.get("International Class", "")
                ),
            ),
            *document.classified("CPC", _CLASS_CODE.findall(facts.get("Current CPC Class", ""))),
            *document.classified(
                "USPC", _parties(facts.get("Current U.S. Class", "").replace(";", "\n"))
            ),
        ],
        abstract=_prose(_tree(sections.get("Abstract", "")).css_first("p")),
        claims=document.claims(claims[1:] or [claims[0].strip()]),
        description=_plain(sections.get("Description", "")).removesuffix("* * * * *").strip(),
        patent_citations=[
            *_patft_citations(sections.get("U.S. Patent Documents", ""), foreign=False),
            *_patft_citations(sections.get("Foreign Patent Documents", ""), foreign=True),
        ],
        literature_citations=[
            Reference(re.sub(r"\. ?\.$", ".", line))
            for line in _prose(references.body).split("\n")
            if line
        ],
        source="PatFT page" if number == title[1] else "AppFT page",
    )


def _plain(markup: str) -> str:
    return _prose(_tree(markup).body)


def _first_table(markup: str) -> str:
    return re.split(r"(?i)</table>", markup)[0]


def _rows(markup: str) -> list[list[str]]:
    """The filled cells of each table row that holds no table of its own."""
    rows = (
        [text for cell in row.css("td, th") if (text := _prose(cell))]
        for row in _tree(markup).css("tr")
        if row.css_first("table") is None
    )
    return [row for row in rows if row]


def _assignees(cell: str) -> list[str]:
    """PatFT puts each one's town in brackets. AppFT puts it on the lines below the name."""
    names, towns = re.subn(r"\([^()]*,[^()]*\)", "\n", cell)
    return _parties(names)[: None if towns else 1]


def _parties(lines: str) -> list[str]:
    return [name for line in lines.split("\n") if (name := line.strip(",; "))]


def _patft_citations(markup: str, *, foreign: bool) -> list[Citation]:
    """Rows hold a number, a date, and the inventor's name or the foreign office."""
    rows = [row for row in _rows(_first_table(markup)) if len(row) >= 2]
    if foreign:
        return [document.citation(row[-1][:2], row[0], date=_date(row[1])) for row in rows]
    return [document.citation("US", n, "", _date(date), " ".join(name)) for n, date, *name in rows]


def _date(text: str) -> str:
    """Read "August 15, 2000", "August 1990" or "Nov., 1984"; anything else is no date."""
    match = re.fullmatch(r"\W*([A-Z][a-z]{2})[a-z.,]* (?:(\d\d?), )?(\d{4})", text)
    if match is None or match[1].lower() not in MONTHS:
        return ""
    return f"{match[3]}-{MONTHS[match[1].lower()]:02}" + (f"-{match[2]:0>2}" if match[2] else "")

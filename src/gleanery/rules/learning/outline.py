"""A page's elements as light Python objects, page_features in one pass for the learner."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct
from selectolax.lexbor import LexborNode

from gleanery.pages.nesting import DEEPEST, too_deep
from gleanery.pages.text import UNSEEN_TAGS, is_hidden, is_unseen, words
from gleanery.strings import collapse_spaces

EMPHASIS_TAGS = words("b strong em i u font mark sup sub wbr nobr")
_SHAPE_BITS = 1021
_DIGITS = re.compile(r"\d+")


class Element(Struct, eq=False, gc=False):
    """One element, with totals for everything inside it. Valid while its Outline lives."""

    node: LexborNode
    tag: str
    attributes: dict[str, str | None]
    classes: tuple[str, ...]
    class_bit: int
    parent: Element | None
    start: int
    """Its texts are `Outline.texts[start:end]`."""
    end: int = 0
    children: tuple[Element, ...] = ()
    size: int = 0
    """The length of its text in UTF-8, where a Chinese character is about a syllable."""
    linked: int = 0
    """How much of `size` is the text of links."""
    links: int = 0
    images: int = 0
    shape: int = 0
    """A bit for each tag path and class inside it. Records of one list share most bits."""
    hidden: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.size or self.links or self.images)

    def is_in(self, *tags: str) -> bool:
        """Tell whether the element or its parent has one of the tags."""
        return self.tag in tags or (self.parent is not None and self.parent.tag in tags)

    def ancestors(self) -> Iterator[Element]:
        element = self.parent
        while element is not None:
            yield element
            element = element.parent

    def tree(self) -> list[Element]:
        """Return the element and all those inside it, level by level."""
        elements = [self]
        for element in elements:
            elements += element.children
        return elements


class _Path(Struct):
    """A tag path, such as body/div/ul/li, and the paths that go on from it."""

    bit: int
    onward: dict[str, _Path]


class Outline:
    """Reads elements, and keeps their texts in page order."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.holders: list[Element] = []
        """The element that each of `texts` is directly in."""
        self._parents: list[Element] = []
        self._bits = 0
        self._root = _Path(0, {})
        self._classes: dict[str, tuple[tuple[str, ...], int, bool]] = {"": ((), 0, False)}
        self._class_bits: dict[str, int] = {}
        self._cell_bits = [self._new_bit() for _ in range(16)]

    def __del__(self) -> None:
        # The cycle collector spent a fifth of the learning time on elements, so they are hidden
        # from it, and the cycles between parents and children are broken here instead.
        for element in self._parents:
            element.children = ()

    def read(self, node: LexborNode) -> Element:
        """Measure an element and all inside it."""
        return self._read(node, node.tag or "", None, self._root, 0)

    @property
    def variety(self) -> int:
        """How many different tag paths and classes have been met."""
        return self._bits - len(self._cell_bits)

    def content(self, element: Element) -> list[Element | str]:
        """Return an element's children and its own texts, in page order."""
        content: list[Element | str] = []
        at = element.start
        for child in element.children:
            content += self.texts[at : child.start]
            content.append(child)
            at = child.end
        return [*content, *self.texts[at : element.end]]

    def text(self, element: Element) -> str:
        """Return an element's text, roughly: with a space wherever a tag was."""
        return " ".join(self.texts[element.start : element.end])

    def _read(
        self, node: LexborNode, tag: str, parent: Element | None, path: _Path, depth: int
    ) -> Element:
        # This runs for every element of the page, so it makes as few calls as it can.
        if depth > DEEPEST:
            raise too_deep()
        texts = self.texts
        attributes = node.attributes
        written = attributes.get("class") or ""
        classes, class_bit, hidden = self._classes.get(written) or self._new_classes(written)
        children: list[Element] = []
        element = Element(node, tag, attributes, classes, class_bit, parent, len(texts))
        size = linked = links = images = 0
        shape = path.bit
        for child in () if tag in UNSEEN_TAGS and is_unseen(node) else node.iter(True, True):
            if child.is_element_node:
                name = child.tag or ""
                onward = path.onward.get(name) or self._new_path(path, name)
                inner = self._read(child, name, element, onward, depth + 1)
                children.append(inner)
                if inner.size or inner.links or inner.images:
                    size += inner.size
                    linked += inner.linked
                    links += inner.links
                    images += inner.images
                    shape |= inner.shape | inner.class_bit
            elif text := collapse_spaces(child.text_content or ""):
                size += len(text.encode())
                texts.append(text)
                self.holders.append(element)
        if tag == "a" and "href" in attributes:
            linked, links = size, links + 1
        elif tag == "img":
            images = 1
        elif tag == "tr":
            shape |= sum(self._cell_bits[: len(children)])
        element.hidden = (
            is_hidden(attributes) if "style" in attributes or "hidden" in attributes else hidden
        )
        if children:
            element.children = tuple(children)
            self._parents.append(element)
        element.end, element.size, element.linked = len(texts), size, linked
        element.links, element.images, element.shape = links, images, shape
        return element

    def _new_bit(self) -> int:
        self._bits += 1
        return 1 << self._bits % _SHAPE_BITS

    def _new_path(self, path: _Path, tag: str) -> _Path:
        # Emphasis comes and goes with the words searched for, so it makes no new path.
        path.onward[tag] = path if tag in EMPHASIS_TAGS else _Path(self._new_bit(), {})
        return path.onward[tag]

    def _new_classes(self, written: str) -> tuple[tuple[str, ...], int, bool]:
        classes = tuple(dict.fromkeys(classes_in(written)))
        first = _DIGITS.sub("", classes[0]) if classes else ""
        if first not in self._class_bits:
            self._class_bits[first] = self._new_bit()
        self._classes[written] = classes, self._class_bits[first], is_hidden({"class": written})
        return self._classes[written]


def classes_in(written: str | None) -> list[str]:
    """Split a class attribute as browsers do: a no-break space is part of a name."""
    return re.findall(r"[^ \t\n\f\r]+", written or "")


def shape_similarity(shape: int, other: int) -> float:
    """Return the Jaccard similarity of two shapes."""
    return (shape & other).bit_count() / ((shape | other).bit_count() or 1)

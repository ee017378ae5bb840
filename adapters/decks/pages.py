"""The lines of a Word or PDF file, which may be a list or running text."""

import io
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from adapters.decks.zipped import Zipped
from core.cards.model import tidy
from core.errors import Refusal

MOST_PAGES = 100
WORD_BODY = "word/document.xml"
# Thousandths of the type size. Going by the font's own space, the library runs justified words together.
_SPACE = 250
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_BREAKS = {f"{_WORD}br": "\n", f"{_WORD}tab": "\t", f"{_WORD}noBreakHyphen": "-"}


def _paragraph(element: Element) -> str:
    parts = (part for run in element.iter(f"{_WORD}r") for part in run)
    return "".join(
        part.text or "" if part.tag == f"{_WORD}t" else _BREAKS.get(part.tag, "") for part in parts
    )


def _blocks(parent: Element) -> Iterator[list[str]]:
    for element in parent:
        if element.tag == f"{_WORD}p":
            yield [_paragraph(element)]
        elif element.tag == f"{_WORD}tr":
            yield [
                "\n".join(map(_paragraph, cell.iter(f"{_WORD}p"))) for cell in element.findall(f"{_WORD}tc")
            ]
        else:
            yield from _blocks(element)


def blocks_of_docx(content: bytes) -> list[list[str]]:
    """A paragraph is one cell, and a table's row has its own."""
    try:
        return list(_blocks(ElementTree.fromstring(Zipped(content).read(WORD_BODY))))
    except (ParseError, DefusedXmlException, RecursionError, Refusal):
        raise Refusal("document-broken") from None


def as_lines(blocks: Sequence[list[str]]) -> str:
    return "\n".join("\t".join(map(tidy, cells)) if len(cells) > 1 else "".join(cells) for cells in blocks)


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024]


def lines_of_pdf(content: bytes) -> str:
    import pypdf

    try:
        pages = pypdf.PdfReader(io.BytesIO(content)).pages
        if len(pages) > MOST_PAGES:
            raise Refusal("too-many-pages", limit=MOST_PAGES)
        text = "\n".join(page.extract_text(space_width=_SPACE) for page in pages)
    except pypdf.errors.FileNotDecryptedError:
        raise Refusal("document-locked") from None
    except (pypdf.errors.PyPdfError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise Refusal("document-broken") from None
    if not text.strip():
        raise Refusal("pdf-is-a-scan")
    return text

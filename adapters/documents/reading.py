"""The running text of a document."""

import email
import email.policy
import io
import re
from itertools import groupby
from pathlib import PurePath
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from adapters.decks.cells import check_size, decode
from adapters.decks.markup import Field
from adapters.decks.zipped import Zipped
from core.errors import Refusal
from core.language.normalise import language_of
from core.work import prose
from core.work.picking import LONGEST

MOST_PAGES = 100
SUBTITLES = (".srt", ".vtt", ".ass", ".ssa")
ENDINGS = (".docx", ".pdf", ".eml", ".doc", *SUBTITLES)
# These may hold a deck instead.
PLAIN_ENDINGS = (".txt", ".md")

# Thousandths of the type size. Going by the font's own space, the library runs justified words together.
_SPACE = 250
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_BREAKS = {f"{_WORD}br": "\n", f"{_WORD}tab": " ", f"{_WORD}noBreakHyphen": "-"}
_CLIPPING_END = re.compile(r"(?m)^={10}\s*$")
# WebVTT's notes and the names of its cues, which the library would take for speech.
_CUE_NAME = re.compile(r"(?<=\n\n)(?:(?!.*-->).+\n(?=.*-->)|NOTE\b.*(?:\n.+)*)")
_CUE = re.compile(r"(?m)^[\d:.,]+ *--> *[\d:.,]+")


def _paragraph(element: Element) -> str:
    return "".join(
        part.text or "" if part.tag == f"{_WORD}t" else _BREAKS.get(part.tag, "") for part in element.iter()
    )


def _of_docx(content: bytes) -> str:
    try:
        body = ElementTree.fromstring(Zipped(content).read("word/document.xml"))
    except (ParseError, DefusedXmlException, Refusal):
        raise Refusal("document-broken") from None
    return "\n\n".join(map(_paragraph, body.iter(f"{_WORD}p")))


def _of_pdf(content: bytes) -> str:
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


def _of_email(content: bytes) -> str:
    body = email.message_from_bytes(content, policy=email.policy.default).get_body(("plain", "html"))
    try:
        text = str(body.get_content()) if body else ""
    except LookupError:
        raise Refusal("document-broken") from None
    if body and body.get_content_subtype() == "html":
        text = re.sub(r"(?is)<(head|style)\b.*?</\1>|<!\[[^>]*>", "", text)
        return "\n".join(Field(block).text for block in re.split(r"(?i)(?=<(?:p|div|br|li|tr|h\d)\b)", text))
    return text


def _of_subtitles(text: str) -> str:
    """A sentence runs on from one cue to the next. In two languages, the Chinese lines are dropped."""
    import pysubs2

    try:
        cues = pysubs2.SSAFile.from_string(_CUE_NAME.sub("", text))
    except (pysubs2.exceptions.Pysubs2Error, ValueError, IndexError):
        raise Refusal("document-broken") from None
    lines = (line.strip(" -♪") for cue in cues if not cue.is_comment for line in cue.plaintext.splitlines())
    spoken = [re.sub(r"\[.*?\]", "", line).strip() for line in lines if language_of(line) != "zh"]
    # Automatic captions show each line twice, as it scrolls.
    return " ".join(line for line, _ in groupby(filter(None, spoken)))


def _of_clippings(text: str) -> str:
    """Each is a title, a line that says where, and then what was marked."""
    clippings = (clipping.strip().splitlines()[2:] for clipping in _CLIPPING_END.split(text))
    marked = (" ".join(lines).strip() for lines in clippings)
    return "\n\n".join(each if len(each.split()) > 1 else each.lower().strip('.,;:!?“”"') for each in marked)


def _of_text(name: str, text: str, is_expected: bool) -> str | None:
    text = re.sub(r"\r\n?", "\n", text)
    if name.endswith(SUBTITLES) or _CUE.search(text[:2000]):
        return _of_subtitles(text)
    if _CLIPPING_END.search(text) and re.search(r"(?m)^- .*\|", text):
        return _of_clippings(text)
    if not (prose.is_prose(text) or (is_expected and prose.is_english(text))):
        return None
    return re.sub(r"\*\*|__|!?\[([^\]\n]*)\]\([^)\n]*\)", r"\1", text) if name.endswith(".md") else text


def text_of(name: str, content: bytes, *, is_expected: bool = False) -> str | None:
    """None for a file that may be a deck. Where a text `is_expected`, any English in a text file will do."""
    check_size(len(content))
    name = name.lower()
    if not name.endswith((*ENDINGS, *PLAIN_ENDINGS)):
        return None
    if b"%PDF-" in content[:1024]:
        text: str | None = _of_pdf(content)
    elif name.endswith((".docx", ".doc", ".pdf")):
        if not content.startswith(b"PK"):
            raise Refusal("document-old" if content.startswith(b"\xd0\xcf") else "document-broken")
        text = _of_docx(content)
    elif PurePath(name).suffix == ".eml":
        text = _of_email(content)
    else:
        text = _of_text(name, decode(content), is_expected)
    if text and len(text) > LONGEST:
        raise Refusal("text-too-long", limit=LONGEST)
    return text

"""The running text of a document."""

import email
import email.policy
import re
from itertools import groupby
from pathlib import PurePath

from adapters.decks import pages, running_text
from adapters.decks.cells import check_size, decode
from adapters.decks.markup import Field
from adapters.decks.reading import is_a_word_file_of_cards, is_plainly_a_deck
from core.errors import Refusal
from core.language.normalise import language_of
from core.work import prose
from core.work.picking import LONGEST

SUBTITLES = (".srt", ".vtt", ".ass", ".ssa")
ENDINGS = (".docx", ".pdf", ".eml", ".doc", *SUBTITLES)
# These may hold a deck instead.
PLAIN_ENDINGS = (".txt", ".md")

# WebVTT's notes and the names of its cues, which the library would take for speech.
_CUE_NAME = re.compile(r"(?<=\n\n)(?:(?!.*-->).+\n(?=.*-->)|NOTE\b.*(?:\n.+)*)")


def _of_docx(blocks: list[list[str]]) -> str:
    return "\n\n".join(cell.replace("\t", " ") for cells in blocks for cell in cells)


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
    clippings = (clipping.strip().splitlines()[2:] for clipping in running_text.CLIPPING_END.split(text))
    marked = (" ".join(lines).strip() for lines in clippings)
    return "\n\n".join(each if len(each.split()) > 1 else each.lower().strip('.,;:!?“”"') for each in marked)


def _of_text(name: str, text: str, is_expected: bool) -> str | None:
    text = re.sub(r"\r\n?", "\n", text)
    if name.endswith(SUBTITLES) or running_text.is_subtitles(text):
        return _of_subtitles(text)
    if running_text.is_clippings(text):
        return _of_clippings(text)
    if not is_expected and (is_plainly_a_deck(text) or not prose.is_prose(text)):
        return None
    if not (prose.is_prose(text) or prose.is_english(text)):
        return None
    return re.sub(r"\*\*|__|!?\[([^\]\n]*)\]\([^)\n]*\)", r"\1", text) if name.endswith(".md") else text


def text_of(name: str, content: bytes, *, is_expected: bool = False) -> str | None:
    """None for a file that may be a deck. Where a text `is_expected`, any English in a text file will do."""
    check_size(len(content))
    name = name.lower()
    if not name.endswith((*ENDINGS, *PLAIN_ENDINGS)):
        return None
    if pages.is_pdf(content):
        text: str | None = pages.lines_of_pdf(content)
        if text and not is_expected and is_plainly_a_deck(text):
            return None
    elif name.endswith((".docx", ".doc", ".pdf")):
        if not content.startswith(b"PK"):
            raise Refusal("document-old" if content.startswith(b"\xd0\xcf") else "document-broken")
        blocks = pages.blocks_of_docx(content)
        if not is_expected and is_a_word_file_of_cards(blocks):
            return None
        text = _of_docx(blocks)
    elif PurePath(name).suffix == ".eml":
        text = _of_email(content)
    else:
        text = _of_text(name, decode(content), is_expected)
    if text and len(text) > LONGEST:
        raise Refusal("text-too-long", limit=LONGEST)
    return text


def prose_in(content: bytes) -> str:
    """Of a file that was found to be no deck, whatever its name."""
    name = ".docx" if content.startswith(b"PK") else ".txt"
    return text_of(name, content, is_expected=True) or decode(content)[:LONGEST]

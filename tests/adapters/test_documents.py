import pytest

from adapters.documents.reading import text_of
from core.errors import Refusal
from core.work import picking
from tests.fakes import documents
from tests.fakes.documents import EXPRESSIONS, FILES, SENTENCES


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_document_gives_the_same_expressions_in_their_sentences(name):
    picks = picking.found_in(text_of(name, FILES[name]))
    assert {pick.text for pick in picks} == EXPRESSIONS
    assert {pick.sentence for pick in picks} == set(SENTENCES)


@pytest.mark.parametrize("gap", [170, 220, 280, 600])
def test_the_words_of_a_justified_page_stay_apart(gap):
    picks = picking.found_in(text_of("a.pdf", documents.pdf(gap=gap)))
    assert {pick.sentence for pick in picks} == set(SENTENCES)


@pytest.mark.parametrize(
    ("first", "second", "word"),
    [("doc", "umentation", "documentation"), ("Re", "lease", "Release"), ("long", "term", "long-term")],
)
def test_a_hyphen_at_a_lines_end_stays_only_in_a_compound(first, second, word):
    page = documents.pdf([f"We may need to push back the {first}-", f"{second} work."])
    picks = picking.found_in(text_of("a.pdf", page))
    assert {pick.sentence for pick in picks} == {f"We may need to push back the {word} work."}


@pytest.mark.parametrize(
    "text",
    [
        "push back\t推迟\ncircle back\t回头再说\n",
        "postpone, to put a thing off until a later time\ndeadline, the time by which it is to be done\n",
        "What is a deadline?\tThe time by which it is to be done.\nWhat is a draft?\tAn early version of "
        "a text.\n",
        "Can you see my screen at the back? 后面能看到吗\nWe are on the same page. 我们想法一致\n",
        "Can you see the screen at the back? | ¿Se ve?\nWe are on the same page now. | De acuerdo\n",
        "abandon\nability\nable\n" * 10,
    ],
)
def test_a_deck_in_a_text_file_is_not_taken_for_prose(text):
    assert text_of("words.txt", text.encode()) is None


@pytest.mark.parametrize(
    ("name", "content", "key"),
    [
        ("a.pdf", documents.pdf(password="x"), "document-locked"),
        ("a.pdf", documents.pdf(lines=()), "pdf-is-a-scan"),
        ("a.pdf", documents.pdf(pages=101), "too-many-pages"),
        ("a.pdf", documents.pdf()[:200], "document-broken"),
        ("a.docx", documents.docx()[:80], "document-broken"),
        ("a.docx", documents.docx(["<unclosed"]), "document-broken"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(100), "document-old"),
        ("a.srt", b"no cues here", "document-broken"),
        ("a.txt", b"We will see to it when we can. " * 10_000, "text-too-long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(name, content, key):
    with pytest.raises(Refusal) as refused:
        text_of(name, content)
    assert refused.value.key == key

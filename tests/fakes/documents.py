"""One short text, as each kind of document that phrases are picked from."""

import io
import zipfile
from email.message import EmailMessage

from core.review.store import study_cards

SENTENCES = (
    "Priya said that we may need to push back the launch by 3 weeks.",
    "Please keep me in the loop, and we will circle back on Friday.",
)
TEXT = " ".join(SENTENCES)
EXPRESSIONS = {"push back", "keep … in the loop", "circle back", "launch"}


def docx(paragraphs=SENTENCES):
    """Word cuts a paragraph into runs anywhere, and keeps deleted text."""
    runs = (
        f"<w:p><w:r><w:t>{text[:9]}</w:t></w:r><w:del><w:r><w:delText>touch base</w:delText></w:r></w:del>"
        f"<w:r><w:t>{text[9:]}</w:t></w:r></w:p>"
        for text in paragraphs
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as file:
        file.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{space}"><w:body>{"".join(runs)}</w:body></w:document>',
        )
    return saved.getvalue()


def pdf(
    lines=("Priya said that we may need to push", "back the launch by 3 weeks.", SENTENCES[1]),
    password=None,
    pages=1,
    gap=None,
):
    """With a `gap`, as TeX sets a page: words are moved apart, and no space is written."""
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    def shown(line):
        return f"[({line.replace(' ', f') -{gap} (')})] TJ" if gap else f"({line}) Tj"

    writer = PdfWriter()
    face = NameObject("/Courier" if gap else "/Helvetica")
    font = named(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=face)
    for _ in range(pages):
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = named(Font=named(F1=font))
        stream = DecodedStreamObject()
        stream.set_data(
            f"BT /F1 12 Tf 20 TL 40 700 Td {' '.join(f'{shown(line)} T*' for line in lines)} ET".encode()
        )
        page.replace_contents(stream)
    if password:
        writer.encrypt(password)
    saved = io.BytesIO()
    writer.write(saved)
    return saved.getvalue()


def eml(subtype):
    mail = EmailMessage()
    mail["Subject"] = "Touch base"
    body = (
        f"<style>p {{ color: red }}</style><p>{TEXT}</p>"
        if subtype == "html"
        else f"{TEXT}\n\n> Let's touch base."
    )
    mail.set_content(body, subtype, cte="quoted-printable")
    return mail.as_bytes()


SRT = f"""1
00:00:01,000 --> 00:00:02,000
普里亚说可能要推迟
<i>Priya said that we may need to push</i>

2
00:00:02,000 --> 00:00:03,000
back the launch by 3 weeks.

3
00:00:04,000 --> 00:00:05,000
- [door opens]
- {SENTENCES[1]}
"""
VTT = f"""WEBVTT

NOTE touch base

4f60/12-0
00:00:03.377 --> 00:00:06.909
<v Megan Price>{SENTENCES[0]}</v>

4f60/15-0
00:00:07.032 --> 00:00:11.316
<v Megan Price>{SENTENCES[1]}</v>
"""
CLIPPINGS = "".join(
    f"\ufeffHow to Touch Base (Ann Author)\r\n- Your Highlight on page 3 | Added on "
    f"Monday\r\n\r\n{text}\r\n==========\r\n"
    for text in (SENTENCES[0], "", SENTENCES[1])
)
FILES = {
    "notes.docx": docx(),
    "report.pdf": pdf(),
    "plain.eml": eml("plain"),
    "outlook.eml": eml("html"),
    "episode.srt": SRT.encode("gb18030"),
    "teams.vtt": VTT.encode(),
    "My Clippings.txt": CLIPPINGS.encode(),
    "notes.md": f"# Notes\n\n- **{SENTENCES[0]}**\n- [ ] {SENTENCES[1]}\n".encode(),
    "mail.txt": TEXT.replace("push ", "push\r\n").encode("utf-16"),
}


async def own_cards(person):
    cards = await person.world.db.run(study_cards, (await person.learner()).id)
    return {studied.card.text: studied.card for studied in cards if studied.card.hand_added_at}

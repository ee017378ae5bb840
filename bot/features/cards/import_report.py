"""How the outcome of an import reads, and the question about a file whose columns are in doubt."""

from adapters.decks import export
from adapters.decks.choosing import Ambiguous
from adapters.decks.guessing import Reading
from bot.names import excerpt, headword
from bot.wording import Wording
from core.cards.model import Card
from core.chat import Text, bold, lines, paragraphs, shorten
from core.collection.importing import Guess, Outcome, Staged
from core.collection.languages import Pair
from core.language import tongues

RESULTS = ("added", "merged", "skipped", "updated")


def _reason(t: Wording, outcome: Outcome) -> str:
    return t.refusal(outcome.reason) if outcome.reason else ""


def summary(t: Wording, staged: Staged) -> str:
    counted = {result: staged.count(result) for result in RESULTS}
    return t("imported", name=staged.name, rows=len(staged.outcomes), **counted)


def describe(t: Wording, staged: Staged, most: int) -> Text:
    """The counts, and up to `most` lines of each kind."""
    counts = {result: staged.count(result) for result in RESULTS}
    sections: list[Text] = [
        lines(
            bold(summary(t, staged)),
            t("imported-updates", count=counts["updated"]) if counts["updated"] else "",
            t("imported-answers", count=staged.answers) if staged.answers else "",
        )
    ]
    for result, count in counts.items():
        shown = [outcome for outcome in staged.outcomes if outcome.result == result][:most]
        told = [
            t(f"line-{result}", line=o.line, text=shorten(o.text, 50), reason=_reason(t, o)) for o in shown
        ]
        sections.append(lines(*told, t("and-more", count=count - most) if count > most else ""))
    return paragraphs(*sections)


def full_report(t: Wording, staged: Staged) -> bytes:
    rows = ((o.line, o.result, o.text, _reason(t, o)) for o in staged.outcomes)
    return export.as_table(("line", "result", "text", "reason"), rows)


def question_about(t: Wording, doubt: Ambiguous) -> Text:
    def column(index: int, heading: str) -> Text:
        samples = " / ".join(shorten(row[index], 30) for row in doubt.rows if index < len(row))
        return [bold(f"{index + 1}. {shorten(heading, 30)}".strip()), "  ", samples]

    columns = (column(index, heading) for index, heading in enumerate(doubt.headings[:20]))
    return paragraphs(bold(shorten(doubt.subject, 60)), lines(*columns), t("ask-columns"))


def languages_of(t: Wording, pair: Pair) -> str:
    return t(
        "language-pair",
        text=tongues.name_of(pair.text, t.language),
        meaning=tongues.name_of(pair.meaning, t.language),
    )


def _sample(card: Card) -> Text:
    return lines(headword(card, 200), excerpt(card.meaning, 160))


def preview(t: Wording, reading: Reading) -> Text:
    details = {
        "encoding": reading.encoding,
        "languages": languages_of(t, reading.pair) if reading.pair else "",
    }
    guesses = [
        guess for guess in reading.guesses if guess != Guess.ENTRIES or Guess.WRAPPED not in reading.guesses
    ]
    left_out = len(reading.rows) - len(reading.cards)
    return paragraphs(
        lines(
            t.sentences(
                t("read-cards", count=len(reading.cards)),
                t("left-out-lines", count=left_out) if left_out else "",
            ),
            *(t(f"guess-{guess}", **details) for guess in guesses),
        ),
        *map(_sample, reading.samples),
    )

"""/add."""

import json
import re

from adapters.decks.lists import sides_of
from bot.features.links import ShowCard
from bot.names import excerpt
from bot.routing import forms
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload, Signal, command
from bot.routing.routes import CATALOGUE, Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from bot.toolbox import receipts
from core.agent import tracing
from core.agent.replies import json_in
from core.agent.store import Outcome, Trace
from core.agent.tools import BadCall
from core.cards.manners import is_a_value
from core.chat import Incoming, lines, paragraphs, shorten
from core.collection import editing, languages
from core.errors import Refusal
from core.language.latex import has_formula
from core.language.normalise import language_of
from core.learners.model import Learner

routes = Routes()

MOST_LINES = 100
_LONGEST_FILLED = 300
_FILL = (
    "Complete a flashcard for a Chinese speaker learning workplace English. Reply only with JSON: "
    '{"text": the English, "meaning": the Chinese, "tags": [one theme], "situation": one line on when to say '
    "it}"
)

ADD_LINES = Signal("add.lines")


class FillCard(Payload, name="fill-card"):
    one_side: str


@routes.command("add", option="text")
def add(turn: Turn) -> None:
    if turn.argument:
        add_lines(turn, turn.argument)
    else:
        forms.open_form(turn, ADD_LINES)


def _text_and_meaning(line: str, learns_japanese: bool) -> list[str]:
    # A bar with a space on each side comes first, so that a card can hold a || b.
    sides = re.split(r" \| " if " | " in line else r"[|｜\t]", line, maxsplit=1)
    if len(sides) != 2:
        sides = sides_of(line)
    if len(sides) != 2:
        raise Refusal("no-bar")
    is_a_sum = has_formula(sides[0]) or is_a_value(sides[1])
    if [language_of(side) for side in sides] == ["zh", "en"] and not (learns_japanese or is_a_sum):
        sides.reverse()
    return sides


@routes.form(ADD_LINES, "ask-cards", manner=Manner(takes_material=True))
def add_lines(turn: Turn, text: str) -> None:
    entries = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(entries) > MOST_LINES:
        raise Refusal("too-many-lines", limit=MOST_LINES)
    is_one_side = len(entries) == 1 and len(sides_of(text)) == 1 and len(text) <= _LONGEST_FILLED
    if is_one_side and not turn.learner.preferences.private_cards and turn.has_model:
        turn.consult(FillCard(text.strip()))
        return
    t = turn.t
    learns_japanese = "ja" in languages.being_learnt(turn.tx, turn.learner.id)
    told = []
    added = []
    for number, line in entries:
        try:
            studied, result = editing.add_by_hand(
                turn.tx, turn.learner, *_text_and_meaning(line, learns_japanese)
            )
        except Refusal as problem:
            told.append(t("line-skipped", line=number, reason=t.refusal(problem)))
            continue
        told.append(t(f"card-{result}", text=excerpt(studied.card.text, 80)))
        if result == "added":
            added.append(studied)
    turn.say(
        paragraphs(lines(*told), t("comes-next", count=len(added)) if added else ""),
        [
            turn.button("todays-cards", command("learn")),
            turn.button("edit", ShowCard(added[0].id)) if len(added) == 1 else None,
        ],
    )


@routes.task(FillCard)
async def fill_card(services: Services, learner: Learner, event: Incoming, asked: FillCard) -> Handler:
    filled = json_in(await services.models.ask(learner, _FILL, asked.one_side, 30, as_json=True))
    tool = CATALOGUE.tools["add_card"]
    try:
        arguments = tool.checked(json.dumps({name: filled.get(name) for name in tool.argument_names}))
    except BadCall:
        raise Refusal("could-not-fill", text=shorten(asked.one_side, 60)) from None

    def report(turn: Turn) -> None:
        trace = Trace(
            0, "", turn.learner.id, turn.tx.now, f"/add {asked.one_side}", route="fill", outcome=Outcome.DONE
        )
        receipts.attempt(turn, tracing.begin(turn.tx, trace), tool, arguments, propose=True)

    return report

"""The dictionary tool."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from bot.routing.routes import Routes
from bot.toolbox.cards import holds_outside_text
from bot.toolbox.desk import ChatDesk
from bot.wording import Wording
from core.agent.tools import Result
from core.cards.model import tidy
from core.collection import editing
from core.errors import Refusal
from core.language import bilingual
from core.language import dictionary as wordnet
from core.language.bilingual import LookUp
from core.language.script import in_script_of
from core.threads import in_thread

routes = Routes()

_MOST_CARDS = 3


def entry_for(word: str, language: str = "zh", look_up: LookUp = bilingual.built_in) -> dict[str, Any]:
    word = tidy(word)[:60]
    if (entry := look_up(word)) is None:
        raise Refusal("not-in-dictionary", word=word)
    at_work = bilingual.at_work(word)
    listed = [
        asdict(s) | {"examples": s.examples[:2], "synonyms": s.synonyms[:4]}
        for s in wordnet.senses_of(word)[:4]
    ]
    found = {
        "word": word,
        "phonetics": entry.reading,
        "meaning": in_script_of(language, entry.meaning),
        "source": entry.source,
    }
    if at_work:  # WordNet is older than most jargon, and would only mislead.
        return found | {"at_work": in_script_of(language, at_work), "senses": []}
    return found | {"example": bilingual.example_of(word, entry.meaning), "senses": listed}


def as_markdown(t: Wording, entry: Mapping[str, Any]) -> str:
    at_work, example = entry.get("at_work"), entry.get("example")
    cards = [f"• {card['text']} — {card['meaning']}" for card in entry.get("their_cards", ())]
    defined = next((sense["definition"] for sense in entry.get("senses", ())), "")
    defined = "" if example or entry["source"] == "WordNet" else defined
    sources = dict.fromkeys((entry["source"], "WordNet" if example or defined else "Mynah"))
    credited = [source for source in sources if source != "Mynah"]
    told = (
        f"**{entry['word']}**" + (f"  /{entry['phonetics']}/" if entry["phonetics"] else ""),
        entry["meaning"] if entry["meaning"] != at_work else "",
        f"💼 {at_work}" if at_work else "",
        f"“{example}”" if example else defined and f"= {defined}",
        f"— {', '.join(credited)}" if credited else "",
        "\n".join(["", t("in-your-cards"), *cards]) if cards else "",
    )
    return "\n".join(filter(None, told))


@routes.tool(public=True, timeout=20)
async def dictionary(desk: ChatDesk, word: str) -> Result:
    """Look up an English word or phrase: phonetics, Chinese meanings, an example, and the learner's cards
    that use it.
    """
    word = tidy(word)[:60]
    is_private = word and not desk.event.place
    using = (
        await desk.services.db.read(editing.using, desk.learner.id, word, _MOST_CARDS) if is_private else []
    )
    if using and all(studied.card.text_language != "en" for studied in using):
        # It is a word of the language that they are learning, even if English has one like it.
        entry: dict[str, Any] = {"word": word, "phonetics": "", "meaning": "", "source": "Mynah"}
    else:
        entry = await in_thread(entry_for, word, desk.learner.language, desk.services.dictionary.look_up)
    cards = [{"text": studied.card.text, "meaning": studied.card.meaning[:100]} for studied in using]
    return Result(entry | {"their_cards": cards}, holds_outside_text(using))

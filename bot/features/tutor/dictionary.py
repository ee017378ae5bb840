"""The dictionary tool."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from bot.routing.routes import Routes
from bot.toolbox.desk import ChatDesk
from core.cards.model import tidy
from core.errors import Refusal
from core.language import dictionary as wordnet
from core.language import glossary
from core.language.script import in_script_of
from core.threads import in_thread

routes = Routes()


def entry_for(word: str, language: str = "zh") -> dict[str, Any]:
    word = tidy(word)[:60]
    senses = wordnet.senses_of(word)
    entry = glossary.entry_for(word)
    at_work = entry.meaning if entry else glossary.word_meanings().get(word.lower(), "")
    if not (senses or at_work):
        raise Refusal("not-in-dictionary", word=word)
    listed = [asdict(s) | {"examples": s.examples[:2], "synonyms": s.synonyms[:4]} for s in senses[:4]]
    meaning = {"at_work": in_script_of(language, at_work)} if at_work else {}
    return {"word": word, "senses": listed} | meaning


def as_markdown(entry: Mapping[str, Any]) -> str:
    told = [f"**{entry['word']}**" + (f"  💼 {entry['at_work']}" if "at_work" in entry else "")]
    for sense in entry["senses"]:
        told.append(f"• ({sense['part']}) {sense['definition']}")
        told += [f"  “{example}”" for example in sense["examples"][:1]]
    return "\n".join([*told, "— WordNet"] if entry["senses"] else told)


@routes.tool(public=True)
async def dictionary(desk: ChatDesk, word: str) -> Any:
    """Look up an English word or phrase: definitions, synonyms and examples."""
    return await in_thread(entry_for, word, desk.learner.language)

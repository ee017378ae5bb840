import re
from pathlib import Path

from bot.features import CATALOGUE
from bot.settings import Settings, variable_of
from bot.wording import files_in, wording
from core.cards import starter
from core.marking import prompts
from core.marking.grader import grade
from core.review.model import Progress, StudyCard

ROOT = Path(__file__).parents[2]


def variables(language):
    text = "".join(path.read_text() for path in files_in(language))
    messages = re.findall(r"(?ms)^([\w-]+) =(.*?)(?=^\w|\Z)", text)
    return {key: set(re.findall(r"\$(\w+)", body)) for key, body in messages}


def test_both_languages_say_everything():
    english, chinese = variables("en"), variables("zh")
    assert english.keys() == chinese.keys()
    for key, names in english.items():
        for language in ("en", "zh"):
            assert wording(language)(key, **dict.fromkeys(names | chinese[key], 2)).strip()


def test_every_key_in_the_source_has_wording():
    source = "".join(p.read_text() for top in ("adapters", "bot", "core") for p in (ROOT / top).rglob("*.py"))
    used = set(re.findall(r'(?:\bt|Refusal|\.button)\(\s*"([\w-]+)"', source))
    assert (used | {f"command-{name}".replace(" ", "-") for name in CATALOGUE.commands}) - variables(
        "en"
    ).keys() == set()


def test_every_setting_is_in_the_example():
    listed = set(re.findall(r"(?m)^#?([A-Z_]+)=", (ROOT / ".env.example").read_text()))
    assert listed == set(map(variable_of, Settings.model_fields))


def test_the_starter_pack_is_whole_and_passes_its_own_quiz():
    cards = list(starter.read())
    assert len({card.text_key for card in cards}) == 600 and len({card.theme for card in cards}) == 16
    for card in cards:
        assert card.slot.count("___") == 1 and card.situation and all(card.alternatives)
        assert all(
            grade([card.text, *card.alternatives], a.upper()).verdict == "correct" for a in card.alternatives
        )
        for ask in prompts.Ask:
            prompt = prompts.build(StudyCard(card, Progress(1, 1)), ask)
            assert prompts.judge(prompt, prompt.missing)[0].verdict == "correct"

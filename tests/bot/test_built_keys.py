"""A wording key that is put together at run time has wording for every value that it can take."""

import ast
import re
from pathlib import Path
from typing import get_args

import pytest

from adapters.discord.events import PERMISSIONS
from adapters.ecdict import EXAMS
from adapters.llm import failures
from bot.features import CATALOGUE
from bot.features.account.help import GROUPS
from bot.features.account.start import COMMON_ZONES
from bot.features.cards.exporting import FORMATS
from bot.features.classes.sitting import BANDS
from bot.features.home.purpose import HORIZONS
from bot.features.memory.browsing import View
from bot.features.models.choosing import SHOWN_ABILITIES
from bot.features.plan.journal import LEVELS
from bot.features.plan.report import UNITS
from bot.features.skills.payloads import PARTS
from bot.features.study.view import COUNTED
from bot.features.tutor.small_talk import REPLIES
from bot.wording import LANGUAGES, files_in, wording
from core.agent.specialists import SPECIALISTS
from core.agent.store import Outcome
from core.cards.model import Direction, Manner
from core.care.signals import Concern
from core.classroom import results
from core.classroom.homework import Progress
from core.classroom.markbook import Origin, Result
from core.classroom.overview import ORDERS
from core.classroom.steps import Move, Situation
from core.classroom.store import Basis, Format, Medium
from core.classroom.uploads import Contents
from core.collection.editing import EDITABLE
from core.collection.importing import Guess
from core.groups.refusals import CAUSES
from core.groups.store import QuestionKind
from core.home.today import Step
from core.language.patterns import Pattern
from core.language.phonetics import SYMBOLS
from core.language.verdicts import Error, Verdict
from core.learners import purposes
from core.learners.model import PRESETS, SIZE_RANGES, Intervals
from core.learners.typed_settings import SWITCHES
from core.lesson.morning import Hold
from core.lesson.reasons import Reason
from core.marking.prompts import Ask
from core.memory.facts import NOTE, RELATIONS
from core.memory.store import Life
from core.plan.day import Tick
from core.quiz.flipping import Rating
from core.quiz.store import Purpose
from core.requests import actions as requests
from core.scenes.script import KINDS
from core.slips.areas import Area
from core.slips.drills import drills
from core.teaching import depth
from core.teaching.builtin import BUILT_IN
from core.teaching.exchange import OnClash
from core.words.store import Stage
from core.work import tone

ROOT = Path(__file__).parents[2]
SOURCES = [
    path.read_text("utf-8") for top in ("adapters", "bot", "core") for path in (ROOT / top).rglob("*.py")
]
PAGES = "".join(path.read_text("utf-8") for path in (ROOT / "bot").rglob("*.html"))
KEYS = re.findall(r"(?m)^([\w-]+) =", "".join(path.read_text("utf-8") for path in files_in("en")))
WRITES = [tool for tool in CATALOGUE.tools.values() if tool.writes]
ACTIONS = CATALOGUE.commands.values()


def in_source(pattern):
    return {found for source in SOURCES for found in re.findall(pattern, source)}


def failure_kinds():
    tabled = [kind for kind, _ in (*failures._LIMITS, *failures._REFUSALS)]
    returned = re.findall(r'return "([\w-]+)"', Path(failures.__file__).read_text())
    raised = in_source(r'ModelFailure\("([\w-]+)"')
    return {*tabled, *returned, *raised, *failures._BY_STATUS.values(), *failures._OTHERWISE.values()}


def audited_actions():
    changes = in_source(r'(?:\.change|_swap|_finish)\((?:\s*visit, (?:upload, )?)?\s*"([\w-]+)"')
    return (
        changes
        | in_source(r'record_change\(.*, "([\w-]+)", ')
        | {"export", "card", "question", "skill", "lesson-edited"}
    )


OWN_MEDIA = set(Medium) - {Medium.ITEMS}
VALUES = {
    "area-{}": Area,
    "audit-{}": audited_actions(),
    "basis-{}": Basis,
    "csv-{}": {*results.ANSWER_COLUMNS, *results.HOMEWORK_COLUMNS},
    "homework-is-{}": OWN_MEDIA,
    "how-to-send-{}": OWN_MEDIA,
    "judged-by-{}": set(Basis) - {Basis.MODEL},
    "origin-{}": Origin,
    "progress-{}": Progress,
    "result-{}": Result,
    "sort-{}": ORDERS,
    "upload-{}": Contents,
    "work-wants-{}": OWN_MEDIA,
    "by-{}": HORIZONS,
    "go-{}": Step,
    "help-on-{}": [*GROUPS, "more"],
    "lesson-on-{}": drills(),
    "meant-{}": requests.ACTIONS,
    "name-of-{}": Pattern,
    "now-{}": Step,
    "plan-for-{}": purposes.Purpose,
    "purpose-{}": purposes.Purpose,
    "talk-{}": REPLIES,
    "tone-advice-{}": (tone.BLUNT, tone.CASUAL),
    "tone-is-{}": (tone.BLUNT, tone.CASUAL),
    "direction-{}": (Direction.USUAL, Direction.BOTH),
    "exam-{}": EXAMS,
    "guess-{}": Guess,
    "manner-{}": Manner,
    "rating-{}": [rating.name.lower() for rating in Rating],
    "stage-{}": Stage,
    "word-{}": ("next", "hear", "know", "unsure", "stop"),
    "words-{}": ("due", "new", "spelt"),
    "argument-{}": {name for tool in WRITES for name in tool.argument_names},
    "band-{}": BANDS,
    "because-{}": [*Concern, *Move],
    "block-{}": set(Tick) - {Tick.OPEN},
    "can-{}": SHOWN_ABILITIES,
    "card-{}": ("added", "merged", "known"),
    "check-{}": ("database", "inbox", "telegram", "discord"),
    "checked-by-{}": ("model", "rules"),
    "city-{}": COMMON_ZONES,
    "clash-{}": OnClash,
    "clash-all-{}": OnClash,
    "column-{}": " ".join(re.findall(r'ui\.table\("([^"]+)"', PAGES)).split(),
    "command-{}": [name.replace(" ", "-") for name in CATALOGUE.commands],
    "count-{}": COUNTED,
    "deck-{}": ("starter", "own", "mistakes"),
    "depth-{}": depth.INSTRUCTIONS,
    "error-{}": Error,
    "example-{}": Pattern,
    "export-{}": FORMATS,
    "fact-{}": RELATIONS.keys() - {NOTE},
    "factor-{}": Situation._fields,
    "field-{}": EDITABLE,
    "format-{}": Format,
    "give-{}": ("correct", "partial", "wrong"),
    "hold-{}": [hold for hold in Hold if hold],
    "intervals-{}": Intervals,
    "language-{}": LANGUAGES,
    "life-{}": set(Life) - {Life.ACTIVE},
    "line-{}": ("added", "merged", "updated", "skipped"),
    "marked-{}": set(Verdict) - {Verdict.UNSURE},
    "memory-{}": get_args(View),
    "model-{}": {"main", "backup", "shared"} | failure_kinds(),
    "mood-{}": LEVELS,
    "move-{}": Move,
    "nav-{}": [part or "class" for part in ast.literal_eval(re.search(r"for part in (\[.*?\])", PAGES)[1])],
    "nothing-to-{}": (Purpose.QUIZ, Purpose.REVIEW),
    "nudge-{}": Concern,
    "option-{}": {action.option for action in ACTIONS if action.option},
    "outcome-{}": Outcome,
    "pattern-{}": Pattern,
    "permission-{}": [name.replace("_", "-") for name in PERMISSIONS],
    "plan-by-{}": ("rules", "model", "discarded"),
    "platform-{}": ("telegram", "discord", "terminal"),
    "preset-{}": PRESETS,
    "prompt-{}": [*Ask, "flip", "question"],
    "reason-{}": Verdict,
    "refused-{}": [*CAUSES, "other"],
    "reminder-{}": ("morning", "evening"),
    "report-{}": UNITS,
    "role-{}": ("main", "backup", "shared"),
    "round-kind-{}": QuestionKind,
    "scene-kind-{}": KINDS,
    "setting-{}": SWITCHES,
    "size-{}": SIZE_RANGES,
    "skill-{}": PARTS,
    "skill-about-{}": [skill.key for skill in BUILT_IN],
    "skill-name-{}": [skill.key for skill in BUILT_IN],
    "sound-tip-{}": SYMBOLS,
    "specialist-{}": SPECIALISTS,
    "step-{}": {"model", "tool", "decision", "moderation"} | in_source(r'\.note\(\s*"(\w+)"'),
    "tip-{}": Error,
    "tool-{}": [tool.name for tool in WRITES],
    "trouble-{}": ("not-running", "sending-fails", "gateway-down", "conflict", "unreachable"),
    "usage-{}": ("today", "month"),
    "verdict-{}": set(Verdict) - {Verdict.CORRECT},
    "why-{}": set(Reason) - {Reason.UNSEEN},
    "{}-after-cards": (Purpose.QUIZ, Purpose.REVIEW),
}
# These come from a learner's own data, so the code asks `Wording.has` first.
OPTIONAL = {"also-{}", "theme-{}", "concept-note-{}", "{}-{}"}


def shape_of(string):
    return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in string.values)


def names_wording(shape):
    pattern = re.escape(shape).replace(r"\{\}", ".+")
    return "-" in shape and any(re.fullmatch(pattern, key) for key in KEYS)


def built_keys():
    """An f-string that is given as a key, or that could spell one."""
    for node in (node for source in SOURCES for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.JoinedStr) and names_wording(shape_of(node)):
            yield shape_of(node)
        elif isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.JoinedStr):
            takes_a_key = re.search(r"(\bt|Refusal|\.button|\.labelled)$", ast.unparse(node.func))
            if takes_a_key:
                yield shape_of(node.args[0])
    yield from (prefix + "{}" for prefix in re.findall(r"""\bt\(["']([\w-]+)["'] ~""", PAGES))


def test_every_built_key_is_listed():
    assert set(built_keys()) - OPTIONAL == VALUES.keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_value_has_wording(language):
    assert all(list(values) for values in VALUES.values())
    keys = [shape.format(value) for shape, values in VALUES.items() for value in values]
    assert [key for key in keys if not wording(language).has(key)] == []

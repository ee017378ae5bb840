"""Everything that Mynah says, from the Fluent files in `locales/` and beside each feature."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path

from babel.dates import format_skeleton
from fluent.runtime import FluentBundle, FluentResource

from core.errors import Refusal
from core.language.script import TRADITIONAL, in_script_of, in_taiwans_terms

LOCALES = Path(__file__).with_name("locales")
LANGUAGES = ("en", "zh")  # Those with files of their own.
SPOKEN = (*LANGUAGES, TRADITIONAL)


def language_for(code: str) -> str:
    if re.match(r"zh[-_](?:hant|tw|hk|mo)", code, re.I):
        return TRADITIONAL
    return "zh" if code.lower().startswith("zh") else "en"


def other_language(language: str) -> str:
    return "zh" if language == "en" else "en"


def files_in(language: str) -> list[Path]:
    return sorted(LOCALES.parent.rglob(f"{language}.ftl"))


class Wording:
    def __init__(self, language: str) -> None:
        self.language = language
        written_in = "zh" if language == TRADITIONAL else language
        self._bundle = FluentBundle([written_in], use_isolating=False)
        for path in files_in(written_in):
            source = path.read_text(encoding="utf-8")
            self._bundle.add_resource(
                FluentResource(in_taiwans_terms(source) if language == TRADITIONAL else source)
            )

    def __call__(self, key: str, /, **details: str | float) -> str:
        pattern = self._bundle.get_message(key).value
        assert pattern is not None
        text, errors = self._bundle.format_pattern(pattern, details)
        if errors:
            raise errors[0]
        return str(text)

    def command(self, name: str) -> str:
        return self(f"command-{name.replace(' ', '-')}")

    def listed(self, parts: Iterable[str]) -> str:
        return self("list-separator").join(parts)

    def sentences(self, *parts: str) -> str:
        return (" " if self.language == "en" else "").join(filter(None, parts))

    def labelled(self, label_key: str, value: str) -> str:
        return self("labelled", label=self(label_key), value=value)

    def on_or_off(self, is_on: bool) -> str:
        return self("on") if is_on else self("off")

    def has(self, key: str) -> bool:
        return self._bundle.has_message(key)

    def refusal(self, refusal: Refusal) -> str:
        return self(refusal.key, **refusal.details)

    def own(self, text: str) -> str:
        """Content that comes with Mynah, such as a dictionary's, in the reader's script."""
        return in_script_of(self.language, text)

    def day(self, day: date) -> str:
        return format_skeleton("MMMd", day, locale=self.language)


@cache
def wording(language: str) -> Wording:
    return Wording(language)

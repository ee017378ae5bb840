"""Everything that Mynah says, from the Fluent files in `locales/` and beside each feature."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path

from babel.dates import format_skeleton
from fluent.runtime import FluentBundle, FluentResource

from core.errors import Refusal

LOCALES = Path(__file__).with_name("locales")
LANGUAGES = ("en", "zh")


def language_for(code: str) -> str:
    return "zh" if code.lower().startswith("zh") else "en"


def other_language(language: str) -> str:
    return "en" if language == "zh" else "zh"


def files_in(language: str) -> list[Path]:
    return sorted(LOCALES.parent.rglob(f"{language}.ftl"))


class Wording:
    def __init__(self, language: str) -> None:
        self.language = language
        self._bundle = FluentBundle([language], use_isolating=False)
        for path in files_in(language):
            self._bundle.add_resource(FluentResource(path.read_text(encoding="utf-8")))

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

    def labelled(self, label_key: str, value: str) -> str:
        return self("labelled", label=self(label_key), value=value)

    def on_or_off(self, is_on: bool) -> str:
        return self("on") if is_on else self("off")

    def has(self, key: str) -> bool:
        return self._bundle.has_message(key)

    def refusal(self, refusal: Refusal) -> str:
        return self(refusal.key, **refusal.details)

    def day(self, day: date) -> str:
        return format_skeleton("MMMd", day, locale=self.language)


@cache
def wording(language: str) -> Wording:
    return Wording(language)

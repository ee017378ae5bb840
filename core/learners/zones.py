"""Find a time zone from what a learner says or shares. The first look-up of a city is slow."""

import json
import re
import unicodedata
from functools import cache
from importlib.resources import files
from zoneinfo import available_timezones

from babel import Locale

from core.idle import WhileInUse
from core.language.normalise import simplified

# People who say "EST" mean New York, where the clocks change. CST and IST each name several zones.
_EVERYDAY_NAMES = {
    "Asia/Shanghai": "china prc 中国 中国大陆 大陆 国内",
    "America/New_York": "est edt et eastern nyc 美东",
    "America/Chicago": "cdt ct central 美中",
    "America/Denver": "mst mdt mountain",
    "America/Los_Angeles": "pst pdt pt pacific la sf 美西 硅谷 湾区",
    "Europe/London": "uk bst britain england",
    "Asia/Tokyo": "jst",
    "Asia/Hong_Kong": "hk hkt",
    "UTC": "utc gmt z",
}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d{1,2})(?::?(\d\d)|(\.\d{1,2}))?")
_CHINESE_OFFSET = re.compile(r"([东西])(\d{1,2}|[一二三四五六七八九十]{1,2})区")


def _key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", simplified(name).casefold())
    return re.sub(r"(?<=..)(市|时间|time|city)$", "", "".join(filter(str.isalnum, letters)))


def _offset_zone(text: str) -> str | None:
    text = "".join(text.lower().replace("−", "-").split())
    if chinese := _CHINESE_OFFSET.fullmatch(text):
        import cn2an

        text = f"{'+' if chinese[1] == '东' else '-'}{int(cn2an.cn2an(chinese[2], 'smart'))}"
    found = _OFFSET.fullmatch(text)
    if not found:
        return None
    minutes = int(found[3] or round(float(found[4] or 0) * 60))
    if minutes not in (0, 30, 45) or int(found[2]) > (14 if found[1] == "+" else 12):
        return None
    return f"UTC{found[1]}{int(found[2]):02}:{minutes:02}"


@cache
def _named_zones() -> dict[str, str]:
    zones = {_key(zone): zone for zone in available_timezones() if "/" in zone}
    return zones | {_key(name): zone for zone, names in _EVERYDAY_NAMES.items() for name in names.split()}


@WhileInUse
def _places() -> dict[str, str]:
    """Cities of 15,000 people or more, the largest of each name, and countries with a single zone."""
    ranked: list[tuple[bool, int, str, str]] = []
    country_zones: dict[str, set[str]] = {}
    cities = json.loads((files("mynah_data") / "cities.json").read_bytes())
    for name, population, country, local_zone, other_names in cities:
        # All of mainland China keeps Beijing time, whatever the sun says.
        zone = "Asia/Shanghai" if country == "CN" else local_zone
        country_zones.setdefault(country, set()).add(zone)
        ranked.append((True, population, name, zone))
        ranked += [(population > 1_000_000, population, other, zone) for other in other_names]
    places = {_key(zone.rpartition("/")[2]): zone for zone in sorted(available_timezones()) if "/" in zone}
    chinese = Locale("zh")
    places |= {_key(names["city"]): zone for zone, names in chinese.time_zones.items() if "city" in names}
    places |= {_key(name): zone for _, _, name, zone in sorted(ranked)}
    for country, zones in country_zones.items():
        for locale in (Locale("en"), chinese):
            if len(zones) == 1 and country in locale.territories:
                places[_key(locale.territories[country])] = min(zones)
    return places


def named_zone(text: str) -> str | None:
    """An offset or a zone's own name, which needs no list of cities."""
    return _offset_zone(text) or (None if re.search(r"\d", text) else _named_zones().get(_key(text)))


def find_zone(text: str) -> str | None:
    text = unicodedata.normalize("NFKC", text).strip()[:100]
    if offset := _offset_zone(text):
        return offset
    if re.search(r"\d", text):
        # `Etc/GMT+8` and `Etc/GMT-8` differ only in a sign, which a loose match would drop.
        return next((zone for zone in available_timezones() if zone.lower() == text.lower()), None)
    for name in filter(None, (_key(text), _key(text.partition(",")[0]))):
        if zone := _named_zones().get(name) or _places().get(name):
            return zone
    return None


def zone_at(latitude: float, longitude: float) -> str | None:
    import tzfpy

    zone = tzfpy.get_tz(longitude, latitude)
    return "Asia/Shanghai" if zone == "Asia/Urumqi" else zone or None

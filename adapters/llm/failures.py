"""Names the cause of a failed call. Only its kind is kept: a provider's own words may quote the key."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
import openai

from adapters.llm.guard import ForbiddenAddress
from core.agent.model import ModelFailure

# In both tables the first match wins, because providers mention quota and billing whatever the cause.
_LIMITS = (
    ("no-quota", r"limit: 0\b|free allocated quota"),
    ("daily-limit", r"per[ _-]?day|\b[rt]pd\b|daily|当日|今日"),
    ("rate-limited", r"per[ _-]?min|\b[rt]pm\b|(retry|try again) in \d|allocated quota|token-limit"),
    ("no-quota", r"balance|credits? (are|is) depleted|arrear|insufficient_quota|余额|欠费"),
    ("rate-limited", r"rate[ _-]?limit|resource[ _](has been )?exhausted"),
    ("no-quota", r"quota|billing|credit"),
)
_REFUSALS = (
    (
        "region",
        r"unsupported[ _]countr|country, region|(location|region) is not supported|in your (region|country)",
    ),
    ("no-quota", r"quota|balance|billing|credit|arrear|余额|欠费"),
    ("bad-key", r"api.?key|authenticat|invalid token"),
    (
        "not-found",
        r"model.{0,80}(not.exist|not.found|retired|decommissioned)|(unknown|invalid) model|模型不存在",
    ),
)
_BY_STATUS = {402: "no-quota", 407: "proxy", 408: "silent", 451: "region"}
_OTHERWISE = {401: "bad-key", 403: "denied", 404: "not-found", 429: "rate-limited"}


def kind_of(status: int, said: str) -> str:
    if status in _BY_STATUS:
        return _BY_STATUS[status]
    if status >= 500:
        return "outage"
    if 300 <= status < 400:
        return "redirected"
    for kind, pattern in _LIMITS if status in (413, 429) else _REFUSALS:
        if re.search(pattern, said[:8000], re.IGNORECASE):
            return kind
    return _OTHERWISE.get(status, "refused")


def _kind_of_connection(cause: BaseException | None, is_proxied: bool) -> str:
    if isinstance(cause, ForbiddenAddress):
        return "forbidden"
    if isinstance(cause, httpx2.ProxyError) or (is_proxied and isinstance(cause, httpx2.ConnectError)):
        return "proxy"
    return "outage"


@contextmanager
def explained(is_proxied: bool = False) -> Iterator[None]:
    try:
        yield
    except openai.APIStatusError as failure:
        raise ModelFailure(kind_of(failure.status_code, str(failure.body))) from None
    except httpx2.InvalidURL:
        raise ModelFailure("bad-address") from None
    except (openai.APITimeoutError, httpx2.TimeoutException, TimeoutError):
        raise ModelFailure("silent") from None
    except openai.APIConnectionError as failure:
        raise ModelFailure(_kind_of_connection(failure.__cause__, is_proxied)) from None
    except openai.APIError as failure:
        is_limit = str(failure.code) == "429"  # A gateway that has begun its stream can only say it there.
        raise ModelFailure(kind_of(429, str(failure.body)) if is_limit else "broken") from None
    except (httpx2.HTTPError, ValueError, TypeError, AttributeError, LookupError):
        raise ModelFailure("broken") from None

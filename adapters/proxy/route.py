"""Which connections go through MYNAH_PROXY."""

from urllib.parse import urlsplit
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from adapters.hosts import looks_local


def proxy_for(url: str, proxy: str | None) -> str | None:
    """None for what is self-hosted or in NO_PROXY. Nothing is looked up: a blocked name's answer is false."""
    parts = urlsplit(url)
    if looks_local(parts.hostname or "") or proxy_bypass_environment(parts.netloc.rpartition("@")[2]):
        return None
    return proxy

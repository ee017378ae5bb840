"""The way to the model hub. There is one for the process, because the hub's library has one client."""

from dataclasses import dataclass


@dataclass
class Route:
    proxy: str | None = None
    mirror: str | None = None


current = Route()


def reach_hub_by(proxy: str | None, mirror: str | None) -> None:
    current.proxy = proxy
    current.mirror = mirror.rstrip("/") if mirror else None


class NotFetched(Exception):
    """A model had to be downloaded, and was not. Its words say why."""

"""Files from the model hub, one at a time: the library's own pool of threads would hold up an exit."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import HfApi, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError

from adapters.hub import client, route
from adapters.hub.checksums import matches_hub
from adapters.hub.route import NotFetched

# Installing twice would close the client under a download that had just begun.
_installing = threading.Lock()


class NotOffered(NotFetched):
    """The hub answered, but not with the model."""


@contextmanager
def _reaching_hub(repository: str) -> Iterator[None]:
    with _installing:
        client.install(route.current.proxy)
    try:
        yield
    except NotFetched:
        raise
    except HFValidationError:
        raise ValueError(f"{repository} is neither a folder nor a hub name") from None
    except Exception as failure:  # Its own words may quote a signed URL.
        for cause in (failure, failure.__cause__):
            if isinstance(cause, HfHubHTTPError):
                raise NotOffered(f"the hub answers {cause.response.status_code} for {repository}") from None
        reason = getattr(failure, "strerror", None) or type(failure).__name__
        raise NotFetched(f"the download of {repository} failed ({reason})") from None


def cached(repository: str, name: str) -> Path | None:
    try:
        found = try_to_load_from_cache(repository, name)
    except HFValidationError:
        return None
    return Path(found) if isinstance(found, str) else None


def listed(repository: str) -> list[str]:
    with _reaching_hub(repository):
        return HfApi(route.current.mirror).list_repo_files(repository)


def _download(repository: str, name: str, *, afresh: bool) -> Path:
    with _reaching_hub(repository):
        return Path(hf_hub_download(repository, name, endpoint=route.current.mirror, force_download=afresh))


def fetch(repository: str, name: str) -> Path:
    """A copy in the cache is kept only if its hash shows it whole."""
    was_cached = cached(repository, name) is not None
    path = _download(repository, name, afresh=False)
    is_whole = matches_hub(path)
    if is_whole or (is_whole is None and not was_cached):
        return path
    path = _download(repository, name, afresh=True)
    if matches_hub(path) is False:
        raise NotFetched(f"{name} of {repository} arrived damaged")
    return path

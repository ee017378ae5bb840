"""The certificates that clients trust."""

import ssl
from functools import cache

import httpx


@cache
def trusted() -> ssl.SSLContext:
    """Reading them would hold up the event loop for every new client."""
    return httpx.create_ssl_context()

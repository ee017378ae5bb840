"""What a host's name or address says about where it is."""

import ipaddress
import re

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
# What Clash, Surge and sing-box answer for every name, to learn it back when the connection arrives.
_FAKE_NETWORKS = [ipaddress.ip_network(n) for n in ("198.18.0.0/15", "fc00::/18", "fdfe:dcba:9876::/48")]
_LOCAL_ENDINGS = {"localhost", "localdomain", "local", "internal", "intranet", "lan", "home", "corp", "arpa"}


def _unwrapped(address: str) -> Address:
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv4Address):
        return ip
    translated = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else None
    return ip.ipv4_mapped or ip.sixtofour or translated or ip


def is_public(address: str) -> bool:
    ip = _unwrapped(address)
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or getattr(ip, "is_site_local", False))


def is_fake(address: str) -> bool:
    return any(_unwrapped(address) in network for network in _FAKE_NETWORKS)


def looks_local(host: str) -> bool:
    """Judged without a lookup: a private address, an odd spelling of any address, or a local name."""
    try:
        return not is_public(host)
    except ValueError:
        domain, _, ending = host.lower().rstrip(".").rpartition(".")
    is_number = re.fullmatch(r"\d+|0x[0-9a-f]*", ending)
    return bool(not domain or is_number or ending in _LOCAL_ENDINGS or re.search(r"[:%]", host))

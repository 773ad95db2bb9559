"""Finds the addresses at which students can reach this computer."""

import ipaddress
import re
import socket

import ifaddr

from .. import startup
from .poll import Json

PATH = "join"

# Who has started a hotspot means the class to join it. These are Windows' and NetworkManager's.
_HOTSPOTS = ("192.168.137.1", "10.42.0.1")
_VIRTUAL = re.compile(r"docker|veth|^br-|bridge|virbr|vmnet|vbox|virtual|tun|tap|wg\d|wsl", re.I)


def addresses(host: str, port: int) -> list[Json]:
    """Return the addresses, the likeliest first. With no network, the only entry is `local`."""
    if host in startup.WILDCARDS:
        found = _interfaces(ipv6=":" in host) or [("", host)]
    else:
        found = [("", host)]
    return [_entry(name, startup.address(ip, port) + PATH) for name, ip in found]


def _interfaces(ipv6: bool) -> list[tuple[str, str]]:
    found = [
        (
            adapter.nice_name,
            ipaddress.ip_address(address.ip if isinstance(address.ip, str) else address.ip[0]),
        )
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv6 == ipv6
    ]
    usable = [(name, ip) for name, ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(
        key=lambda candidate: (
            str(candidate[1]) not in _HOTSPOTS,
            bool(_VIRTUAL.search(candidate[0])),
            not candidate[1].is_private,
        )
    )
    return [(name, str(ip)) for name, ip in usable if can_bind(str(ip))]


def can_bind(ip: str) -> bool:
    """Return whether an address is in use here. Windows also lists disconnected adapters."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in ip else socket.AF_INET) as probe:
            probe.bind((ip, 0))
    except OSError:
        return False
    return True


def _entry(name: str, url: str) -> Json:
    import segno  # slow to import, and only a classroom needs it

    rows = ["".join(map(str, row)) for row in segno.make_qr(url).matrix]
    local = bool(re.match(r"http://(127\.|localhost:|\[::1\])", url))
    return {"name": name, "url": url, "local": local, "qr": rows}

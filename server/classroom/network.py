"""The addresses at which students can reach this computer."""

import ipaddress
import re

from .. import startup
from .poll import Json

PATH = "join"

_VIRTUAL = re.compile(r"docker|veth|^br-|bridge|virbr|vmnet|vbox|virtual|tun|tap|wg\d|wsl", re.I)


def addresses(host: str, port: int) -> list[Json]:
    """The likeliest first. With no network, or on loopback, the one entry is `local`."""
    if host in startup.WILDCARDS:
        found = _interfaces(ipv6=":" in host) or [("", host)]
    else:
        found = [("", host)]
    return [_entry(name, startup.address(ip, port) + PATH) for name, ip in found]


def _interfaces(ipv6: bool) -> list[tuple[str, str]]:
    import ifaddr

    found = [
        (adapter.nice_name, ipaddress.ip_address(one.ip if isinstance(one.ip, str) else one.ip[0]))
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if one.is_IPv6 == ipv6
    ]
    usable = [(name, ip) for name, ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda one: (bool(_VIRTUAL.search(one[0])), not one[1].is_private))
    return [(name, str(ip)) for name, ip in usable]


def _entry(name: str, url: str) -> Json:
    import segno

    rows = ["".join(map(str, row)) for row in segno.make_qr(url).matrix]
    local = bool(re.match(r"http://(127\.|localhost:|\[::1\])", url))
    return {"name": name, "url": url, "local": local, "qr": rows}

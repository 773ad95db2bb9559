"""Decides who may talk to the server, and what its pages may load."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from flask import Flask, Response, abort, g, request

from .channel import decline_compression

LOOPBACK = ("localhost", "127.0.0.1", "::1")
ANY_ADDRESS = "any-ip"  # an allowed host that stands for every numeric address


def install(app: Flask, hosts: Collection[str]) -> None:
    """Refuse a foreign Host (DNS rebinding) and a foreign Origin, and add the security headers."""
    allowed = {*LOOPBACK, *(_hostname(host) or host for host in hosts)}

    @app.before_request
    def refuse_strangers() -> None:
        name = _hostname(request.host)
        if name not in allowed and not (ANY_ADDRESS in allowed and _is_address(name)):
            abort(403, "This server does not serve that host name. See QUEENSTEP_HOSTS.")
        if request.headers.get("Upgrade", "").lower() == "websocket":
            if request.origin is not None and not _same_site(request.origin, request.host):
                abort(403, "Another site's page may not use this socket.")
            if request.headers.get("Sec-WebSocket-Version") != "13" or not request.headers.get(
                "Sec-WebSocket-Key"
            ):
                abort(400, "This is not a websocket handshake of version 13.")
            decline_compression(request.environ)

    @app.after_request
    def add_policy(response: Response) -> Response:
        # Older Safari does not take 'self' to cover websockets.
        known = _hostname(request.host) and response.status_code != 403 and "[" not in request.host
        socket = f"ws://{request.host} wss://{request.host}" if known else ""
        policy = f"{page_policy(socket)}; frame-ancestors 'self'"
        response.headers.setdefault("Content-Security-Policy", policy)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "no-referrer"
        return response


def page_policy(socket: str = "", script: str = "") -> str:
    """Return the content security policy for this request. A route asks for more through `g`."""
    styles = "style-src 'self'"
    if nonce := g.get("editor_nonce"):  # the editor makes its own styles
        styles += f" 'nonce-{nonce}'; style-src-attr 'unsafe-inline'"
    return (
        f"default-src 'none'; script-src 'self'{script and ' '}{script}; {styles}; "
        f"img-src 'self' data:; connect-src 'self' {socket}; base-uri 'none'; "
        "form-action 'self'; frame-src 'self'"  # any page may need the sandbox
    )


def _hostname(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _same_site(origin: str, host: str) -> bool:
    scheme, _, place = origin.lower().partition("://")
    usual = {"http": ":80", "https": ":443"}.get(scheme)
    return usual is not None and place.removesuffix(usual) == host.lower().removesuffix(usual)

"""Holds a page's requests back, so that a test decides the order of their replies."""


class Delays:
    """Give it to `visit` as `before`. It holds each request that contains one of `texts`."""

    def __init__(self, *texts):
        self._texts = set(texts)
        self._held = []

    def __call__(self, page):
        page.route_web_socket("**/ws", self._connect)

    def hold(self, text):
        self._texts.add(text)

    def release(self, text):
        self._texts.remove(text)
        due = [(server, message) for server, message in self._held if text in message]
        assert due, f"the page has asked for nothing with {text}"
        for server, message in due:
            self._held.remove((server, message))
            server.send(message)

    def _connect(self, route):
        server = route.connect_to_server()

        def pass_on(message):
            if any(text in message for text in self._texts):
                self._held.append((server, message))
            else:
                server.send(message)

        route.on_message(pass_on)

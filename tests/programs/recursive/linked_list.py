class Link:
    def __init__(self, value, rest=None):
        self.value, self.rest = value, rest


def reverse(link, done=None):
    if link is None:
        return done
    return reverse(link.rest, Link(link.value, done))


print(reverse(Link(1, Link(2, Link(3)))).value)

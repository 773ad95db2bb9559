class Pair:
    def __init__(self, first, rest):
        self.first = first
        self.rest = rest


def append(front, back):
    if front is None:
        return back
    return Pair(front.first, append(front.rest, back))


one = Pair(1, Pair(2, None))
two = Pair(3, Pair(4, None))
both = append(one, two)
print(both.rest.rest is two)

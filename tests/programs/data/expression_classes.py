class Number:
    def __init__(self, value):
        self.value = value


class Add:
    def __init__(self, left, right):
        self.left, self.right = left, right


class Times(Add):
    pass


def evaluate(term):
    if isinstance(term, Number):
        return term.value
    a, b = evaluate(term.left), evaluate(term.right)
    return a * b if isinstance(term, Times) else a + b


term = Times(Add(Number(1), Number(2)), Number(4))
print(evaluate(term))

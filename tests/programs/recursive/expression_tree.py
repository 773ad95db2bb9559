from dataclasses import dataclass


@dataclass(slots=True)
class Term:
    sign: str
    parts: list

    def value(self):
        if self.sign.isdigit():
            return int(self.sign)
        left, right = (part.value() for part in self.parts)
        return left + right if self.sign == "+" else left * right


two, three, four = (Term(digit, []) for digit in "234")
print(Term("*", [Term("+", [two, three]), four]).value())

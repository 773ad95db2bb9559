"""One question put to the class, with each round of its votes."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

Json = dict[str, Any]

MOST_VOTERS = 2000
MOST_ROUNDS = 2  # that are kept and shown


class Refused(Exception):
    """Reports a classroom request that cannot be granted. Its message is fit to show."""


class Question(Protocol):
    """Describes a question, as a poll needs it. Its methods raise ValueError for bad input."""

    @property
    def view(self) -> Json:
        """Return the view that everyone is shown while the question is open."""

    def public(self) -> Json: ...
    def options(self, answer: Any) -> frozenset[str]:
        """Return the options that an answer counts towards in the tally."""

    def verdict(self, answer: Any) -> Json: ...


@dataclass
class Poll:
    question: Question
    number: int  # changes with each round, so that a late vote cannot land in the next
    phase: Literal["open", "closed", "revealed"] = "open"
    round: int = 1
    answers: dict[str, Any] = field(default_factory=dict)  # of this round, by voter
    spreads: list[Json] = field(default_factory=list)  # of the closed rounds

    def vote(self, number: object, voter: str, answer: Any) -> None:
        """Record a voter's answer. An answer of None takes the vote back."""
        if self.phase != "open" or number != self.number:
            raise Refused("that vote has closed")
        if answer is None:
            self.answers.pop(voter, None)
        elif voter in self.answers or len(self.answers) < MOST_VOTERS:
            self.question.options(answer)
            self.answers[voter] = answer
        else:
            raise Refused(f"a question takes {MOST_VOTERS} answers")

    def close(self) -> None:
        if self.phase == "open":
            self.phase = "closed"
            counts = Counter(
                o for answer in self.answers.values() for o in self.question.options(answer)
            )
            self.spreads = [*self.spreads, {"voters": len(self.answers), "counts": counts}]
            del self.spreads[:-MOST_ROUNDS]

    def reopen(self, number: int) -> None:
        if self.phase == "closed":
            self.number, self.phase, self.answers = number, "open", {}
            self.round += 1

    def seen_by(self, voter: str | None) -> Json:
        """Return the poll as one voter sees it.

        The right answer is included only once it is revealed.
        """
        answer = self.answers.get(voter or "")
        return {
            "number": self.number,
            "phase": self.phase,
            "round": self.round,
            "question": self.question.public(),
            "answer": answer,
            "spreads": self.spreads if self.phase != "open" else [],
            "verdict": self.question.verdict(answer) if self.phase == "revealed" else None,
        }

"""The seam between a trace and the picture of a particular puzzle."""

from ..aliases import Json
from .records import RawStep
from .replay import Replay


class Scene:
    """A problem extends this. The file of its `kind` in static/js/scenes/ draws it."""

    about: Json | None  # with `kind`, and all that stays the same; None if the board draws it
    variables: tuple[str, ...] = ()  # that it stands for, so that they are not drawn again

    def picture(self, replay: Replay) -> Json:
        """It is asked at each call, return and change of a variable."""
        raise NotImplementedError

    def spot(self, replay: Replay, raw: RawStep) -> Json | None:
        """What is shown and said for this one step. It has a `kind`."""
        return None

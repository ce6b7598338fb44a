"""What events and effects are made of: values that are equal only to their own type."""

from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform(frozen_default=True)
class Record:
    """A dataclass that mypy holds frozen. The shared methods spare each command 20 ms."""

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # else dataclass works one out, slowly
        if cls.__annotations__:
            dataclass(cls, eq=False, repr=False)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}{(*vars(self).values(),)}"

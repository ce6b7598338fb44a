"""What pieces, events and effects are made of: values that are equal only to their own type."""

from typing import Any, Self, dataclass_transform


@dataclass_transform(frozen_default=True)
class Record:
    """Like a frozen dataclass, but with no code made for each class, which slows every start.

    mypy checks the arguments, and that no field is assigned. A default is a class attribute.
    """

    def __init_subclass__(cls) -> None:
        inherited = getattr(cls, "__match_args__", ())
        setattr(cls, "__match_args__", (*inherited, *cls.__annotations__))  # noqa: B010

    def __init__(self: Any, *values: object, **named: object) -> None:
        named.update(zip(self.__match_args__, values))  # noqa: B905
        self.__dict__ = named

    def _replace(self, **changes: object) -> Self:
        changed = object.__new__(type(self))
        changed.__dict__ = self.__dict__ | changes
        return changed

    def _values(self: Any) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.__match_args__)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._values() == self._values()

    def __hash__(self) -> int:
        return hash((type(self), self._values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self._values()}"

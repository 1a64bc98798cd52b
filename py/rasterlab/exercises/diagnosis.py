"""Name a mistake only when it accounts for everything that the function did."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

MOST_AT_ONCE = 4


class Mistake(NamedTuple):
    """A known way to go wrong. Each of its `forms` is settings that make a model go that way."""

    name: str
    advice: str
    forms: Sequence[Mapping[str, Any]] = ()

    def __str__(self) -> str:
        return f"{self.name[0].upper()}{self.name[1:]}: {self.advice}" if self.advice else self.name


def diagnose(known: Sequence[Mistake], explains: Callable[..., bool]) -> list[Mistake]:
    """The fewest mistakes whose settings, together, satisfy `explains(**settings)`.

    If two different sets of mistakes do equally well, choosing would be a guess: name none.
    """
    for count in range(1, MOST_AT_ONCE + 1):
        suspects = [group for group in combinations(known, count) if _fits(group, explains)]
        if suspects:
            return list(suspects[0]) if len(suspects) == 1 else []
    return []


def _fits(group: Sequence[Mistake], explains: Callable[..., bool]) -> bool:
    for forms in product(*(mistake.forms for mistake in group)):
        settings = {key: value for form in forms for key, value in form.items()}
        compatible = len(settings) == sum(map(len, forms))  # no two turn the same knob
        if compatible and explains(**settings):
            return True
    return False

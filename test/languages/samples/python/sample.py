#!/usr/bin/env python3
"""A shop."""
import os.path
import json as codec
from typing import overload, Any

RATE: float = 0.2
count = 0
key = lambda item: item.id


def tax(amount):
    return amount * RATE


@overload
def pad(n: int) -> str: ...
@overload
def pad(n: str) -> str: ...
def pad(n):
    global count
    count = 1
    return codec.dumps(n)


class Base:
    def save(self): ...


# A cart.
@dataclass
class Cart(Base):
    """Holds items. Never empty."""

    limit = 10

    @cache
    async def total(self, tax=None, *rest: Any) -> int:
        def each(item):
            return tax(item) + self.limit

        self.save()
        return sum(each(item) for item in self.items(key=1))

    # The items.
    def items(self):
        limit = os.path.join("tax", "x")
        return [pad(key) for key in limit]


if os.name == "nt":
    def home():
        return Cart.items(None)

"""Works out which teas to order before they run out."""

import csv
import math
import sys
from dataclasses import dataclass

SAFETY_DAYS = 7


@dataclass
class Shelf:
    """The stock of one product, and how fast it sells."""

    name: str
    in_stock: int
    sold_per_day: float
    delivery_days: int

    @property
    def days_left(self) -> float:
        """How long the stock lasts at the present pace."""
        return self.in_stock / self.sold_per_day if self.sold_per_day else math.inf

    def shortfall(self) -> int:
        """How many more it takes to outlast the next delivery."""
        needed = self.sold_per_day * (self.delivery_days + SAFETY_DAYS)
        return max(0, math.ceil(needed) - self.in_stock)


def read_shelves(lines) -> list[Shelf]:
    """Reads rows of name, stock, daily sales and delivery time."""
    return [Shelf(name, int(stock), float(sold), int(days)) for name, stock, sold, days in csv.reader(lines)]


def order_list(shelves: list[Shelf]) -> list[str]:
    """What to order, most urgent first."""
    short = sorted((shelf for shelf in shelves if shelf.shortfall()), key=lambda shelf: shelf.days_left)
    return [f"{shelf.shortfall():4} {shelf.name}" for shelf in short]


if __name__ == "__main__":
    print("\n".join(order_list(read_shelves(sys.stdin))))

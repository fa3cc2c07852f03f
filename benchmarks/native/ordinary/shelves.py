"""Shelve books by height, and then by title."""

from typing import NamedTuple

TITLES = ["Atlas", "Poems", "Birds", "Knots", "Bread", "Rivers", "Stars", "Boats", "Plays", "Stones"]


class Book(NamedTuple):
    title: str
    height: int
    width: int


def shelves_needed(books, room):
    used, total, tallest = 0, 0, 0
    for book in sorted(books, key=lambda book: (-book.height, book.title)):
        if used + book.width > room:
            total += tallest
            used = tallest = 0
        used += book.width
        tallest = max(tallest, book.height)
    return total + tallest


def main():
    books = [Book(TITLES[n * 7 % 10], 18 + n * 5 % 9, 2 + n % 4) for n in range(36)]
    print(sum(room * shelves_needed(books, room) for room in range(10, 30, 5)))


if __name__ == "__main__":
    main()

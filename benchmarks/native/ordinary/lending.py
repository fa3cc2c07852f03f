"""A library lends books to members, and fines those who bring them back late."""


class Book:
    def __init__(self):
        self.borrower = None
        self.due = 0


class Member:
    def __init__(self):
        self.books = []
        self.fines = 0

    def borrow(self, book, today):
        if book.borrower is None and len(self.books) < 3:
            book.borrower = self
            book.due = today + 14
            self.books.append(book)

    def bring_back(self, book, today):
        self.books.remove(book)
        book.borrower = None
        self.fines += max(0, today - book.due) * 5


def main():
    books = [Book() for _ in range(25)]
    members = [Member() for _ in range(8)]
    x = 31
    for today in range(150):
        for _ in range(3):
            x = (x * 35 + 1) % 887
            book = books[x % 25]
            if book.borrower:
                book.borrower.bring_back(book, today)
            else:
                members[x % 8].borrow(book, today)
    print(sum(member.fines + len(member.books) for member in members))


if __name__ == "__main__":
    main()

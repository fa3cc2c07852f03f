"""Give each booking the first room that is free."""

from dataclasses import dataclass


@dataclass
class Booking:
    arrives: int
    nights: int
    room: int = -1


def allot(bookings):
    free_from = []
    for booking in sorted(bookings, key=lambda booking: (booking.arrives, -booking.nights)):
        for room, day in enumerate(free_from):
            if day <= booking.arrives:
                booking.room = room
                break
        else:
            booking.room = len(free_from)
            free_from.append(0)
        free_from[booking.room] = booking.arrives + booking.nights
    return len(free_from)


def main():
    bookings = [Booking(i * 67 % 90, 1 + i * 11 % 14) for i in range(150)]
    rooms = allot(bookings)
    print(rooms * 100000 + sum(booking.room * booking.nights for booking in bookings))


if __name__ == "__main__":
    main()

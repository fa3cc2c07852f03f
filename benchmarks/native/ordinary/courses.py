"""Put courses in an order that respects what each one needs first."""

from collections import deque


def plan(needs):
    opens = [[] for _ in needs]
    waiting = [len(before) for before in needs]
    for course, before in enumerate(needs):
        for other in before:
            opens[other].append(course)
    ready = deque(course for course, count in enumerate(waiting) if count == 0)
    order = []
    while ready:
        course = ready.popleft()
        order.append(course)
        for later in opens[course]:
            waiting[later] -= 1
            if waiting[later] == 0:
                ready.append(later)
    return order


def main():
    x = 3
    check = 0
    for _ in range(8):
        needs = [[]]
        for course in range(1, 40):
            before = []
            for _ in range(3):
                x = (x * 43 + 5) % 1499
                if x % 4 and x % course not in before:
                    before.append(x % course)
            needs.append(before)
        check += sum(place * course for place, course in enumerate(plan(needs)))
    print(check)


if __name__ == "__main__":
    main()

"""Find the parts of a network, and the farthest station from the first."""

from collections import defaultdict, deque


def main():
    links = defaultdict(list)
    x = 7
    for _ in range(70):
        x = (x * 53 + 19) % 1201
        a, b = x % 60, x // 20
        links[a].append(b)
        links[b].append(a)
    seen = set()
    check = 0
    for start in range(61):
        if start in seen:
            continue
        seen.add(start)
        queue = deque([(start, 0)])
        while queue:
            station, depth = queue.popleft()
            check += depth
            for other in links[station]:
                if other not in seen:
                    seen.add(other)
                    queue.append((other, depth + 1))
        check += 1000
    print(check)


if __name__ == "__main__":
    main()

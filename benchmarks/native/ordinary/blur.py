"""Blur a picture, and count the pixels on an edge."""

WIDTH, HEIGHT = 24, 16


def blurred(image):
    result = [row[:] for row in image]
    for y in range(1, HEIGHT - 1):
        for x in range(1, WIDTH - 1):
            around = image[y - 1][x] + image[y + 1][x] + image[y][x - 1] + image[y][x + 1]
            result[y][x] = (around + 4 * image[y][x]) // 8
    return result


def main():
    image = [[255 if (x // 6 + y // 4) % 2 else 20 for x in range(WIDTH)] for y in range(HEIGHT)]
    edges = 0
    for _ in range(5):
        image = blurred(image)
        for row in image:
            edges += sum(1 for x in range(1, WIDTH) if abs(row[x] - row[x - 1]) > 30)
    print(edges)


if __name__ == "__main__":
    main()

"""Turn a grey picture into black and white by passing each pixel's error on."""

WIDTH, HEIGHT = 32, 14


def dither(picture):
    rows = []
    for y, row in enumerate(picture):
        bits = 0
        for x, grey in enumerate(row):
            is_white = grey >= 128
            error = grey - 255 * is_white
            bits += is_white * (x + 1)
            if x + 1 < WIDTH:
                row[x + 1] += error // 2
            if y + 1 < HEIGHT:
                picture[y + 1][x] += error // 4
                if x:
                    picture[y + 1][x - 1] += error // 4
        rows.append(bits)
    return rows


def main():
    picture = [[(x * 8 + y * y) % 256 for x in range(WIDTH)] for y in range(HEIGHT)]
    print(sum(bits * (y + 1) for y, bits in enumerate(dither(picture))))


if __name__ == "__main__":
    main()

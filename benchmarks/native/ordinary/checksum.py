"""Frame packets for a serial line, and add a check to each."""

FLAG, ESCAPE = 0x7E, 0x7D


def crc(data):
    value = 0xFFFF
    for byte in data:
        value ^= byte << 8
        for _ in range(8):
            value = (value << 1 ^ 0x1021 if value & 0x8000 else value << 1) & 0xFFFF
    return value


def framed(data):
    value = crc(data)
    frame = [FLAG]
    for byte in [*data, value >> 8, value & 0xFF]:
        if byte in (FLAG, ESCAPE):
            frame += [ESCAPE, byte ^ 0x20]
        else:
            frame.append(byte)
    frame.append(FLAG)
    return frame


def main():
    check = 0
    for size in range(8, 48, 4):
        frame = framed([(100 + n * size) % 128 for n in range(size)])
        check += sum(frame) + len(frame)
    print(check)


if __name__ == "__main__":
    main()

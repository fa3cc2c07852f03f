"""A line editor applies keys to its text, and can undo them."""

KEYS = "the quikc##ck brwn<<o>> fx#ox^^^ox jumsp##ps<<<<<<<red >>>>>>>> ovr#er^^er it"


def typed(keys):
    text, cursor = "", 0
    history = []
    for key in keys:
        if key == "<":
            cursor = max(cursor - 1, 0)
        elif key == ">":
            cursor = min(cursor + 1, len(text))
        elif key == "^":
            if history:
                text, cursor = history.pop()
        elif key == "#":
            if cursor:
                history.append((text, cursor))
                text = text[: cursor - 1] + text[cursor:]
                cursor -= 1
        else:
            history.append((text, cursor))
            text = text[:cursor] + key + text[cursor:]
            cursor += 1
    return text


def main():
    check = 0
    for skipped in range(6):
        for sign in typed(KEYS[skipped:]):
            check = (check * 3 + ord(sign)) % 10007
    print(check)


if __name__ == "__main__":
    main()

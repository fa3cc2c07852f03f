"""Find the longest palindrome in each of some phrases."""

PHRASES = ["A man, a plan, a canal: Panama", "We never saw a level kayak race car", "Step on no pets in the noon refer"]


def longest(text):
    best = ""
    for middle in range(2 * len(text) - 1):
        left, right = middle // 2, (middle + 1) // 2
        while left >= 0 and right < len(text) and text[left] == text[right]:
            left -= 1
            right += 1
        if right - left - 1 > len(best):
            best = text[left + 1 : right]
    return best


def main():
    check = 0
    for skipped in range(10):
        for phrase in PHRASES:
            letters = "".join(ch.lower() for ch in phrase[skipped:] if ch.isalpha())
            found = longest(letters)
            check += len(found) * ord(found[0])
    print(check)


if __name__ == "__main__":
    main()

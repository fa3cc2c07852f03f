"""Rate passwords by their length, their kinds of character and their weak spots."""

PASSWORDS = ["hunter2", "Tr0ub4dor&3", "correct horse battery", "Password123", "aaaBBB111!!!", "x9$Lm2#qRz", "qwerty"]
COMMON = ["password", "qwerty", "123", "abc", "hunter"]


def strength(password):
    score = len(password) * 2
    if any(sign.islower() for sign in password) and any(sign.isupper() for sign in password):
        score += 10
    if any(sign.isdigit() for sign in password):
        score += 5
    if not password.isalnum():
        score += 8
    plain = password.lower()
    for word in COMMON:
        if word in plain:
            score -= 3 * len(word)
    for at in range(1, len(password)):
        if password[at] == password[at - 1]:
            score -= 2
    return max(score, 0)


def main():
    check = 0
    for cut in range(6):
        for password in PASSWORDS:
            check += strength(password[cut:]) * (cut + 1)
    print(check)


if __name__ == "__main__":
    main()

"""Which phrases read the same backwards?"""

PHRASES = ["never odd or even", "step on no pets", "top of the pot", "level"]


def is_palindrome(phrase):
    letters = phrase.replace(" ", "")
    return letters == letters[::-1]


def main():
    for phrase in PHRASES:
        print(phrase + ":", "yes" if is_palindrome(phrase) else "no")

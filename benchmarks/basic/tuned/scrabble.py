"""The worth of words in tiles."""

GROUPS = {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"}
POINTS = {letter: points for points, letters in GROUPS.items() for letter in letters}


def main():
    best, most = "", 0
    for word in ["quiz", "jukebox", "garden", "whisky", "oxygen", "puzzled"]:
        score = sum(POINTS[letter] for letter in word) + (50 if len(word) == 7 else 0)
        print(word, score)
        if score > most:
            best, most = word, score
    print("play", best)

"""Line up two teams by height, and pair them off."""

HOME = [172, 165, 188, 179, 160]
AWAY = [181, 158, 176, 190, 169]


def main():
    taller = 0
    for ours, theirs in zip(sorted(HOME), sorted(AWAY), strict=True):
        print(ours, "against", theirs)
        taller += ours > theirs
    print("taller in", taller, "pairs")

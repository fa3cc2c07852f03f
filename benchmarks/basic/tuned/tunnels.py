"""Walk a cave by typed commands, and pick things up."""

ROOMS = ["gate", "hall", "well", "vault", "crypt"]
EXITS = {"n": [1, 3, 2, 3, 1], "s": [0, 0, 2, 1, 4], "e": [0, 2, 2, 4, 4], "w": [0, 1, 1, 3, 3]}
COMMANDS = "n take e take w n take e take take n s"


def main() -> None:
    lying = ["", "torch", "rope", "crown", "bone"]
    bag: list[str] = []
    room = 0
    for command in COMMANDS.split():
        if command in EXITS:
            room = EXITS[command][room]
            print("You are in the " + ROOMS[room])
        elif lying[room]:
            bag.append(lying[room])
            lying[room] = ""
        else:
            print("Nothing here")
    print(", ".join(bag))


if __name__ == "__main__":
    main()

"""Turn names with underscores into camel case, and back."""

NAMES = ["player_health", "max_enemy_count", "x", "draw_title_screen", "is_game_over", "high_score_table_row"]


def to_camel(name):
    result = ""
    starts_word = False
    for letter in name:
        if letter == "_":
            starts_word = True
        else:
            result += letter.upper() if starts_word else letter
            starts_word = False
    return result


def to_snake(name):
    return "".join("_" + letter.lower() if letter.isupper() else letter for letter in name)


def main():
    check = 0
    for turn in range(36):
        name = NAMES[turn % 6]
        camel = to_camel(name)
        if to_snake(camel) == name:
            check += turn * len(camel)
    print(check)


if __name__ == "__main__":
    main()

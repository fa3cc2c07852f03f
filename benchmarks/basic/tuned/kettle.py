"""How long does each kettle take to boil?"""


def seconds_to_boil(litres, watts):
    heat, seconds = 15.0, 0
    while heat < 100:
        heat += (watts - 2.5 * (heat - 15)) * 20 / (4186 * litres)
        seconds += 20
    return seconds


def main():
    for litres, watts in [(0.5, 1200), (1.0, 2000), (1.7, 3000)]:
        minutes, seconds = divmod(seconds_to_boil(litres, watts), 60)
        print(f"{watts} W: {minutes}:{seconds:02}")

"""Use up the larder, the oldest food first."""

from dataclasses import dataclass


@dataclass
class Jar:
    name: str
    days: int
    helpings: int


def main():
    jars = [Jar("beans", 9, 3), Jar("soup", 2, 2), Jar("jam", 30, 4), Jar("stew", 3, 3), Jar("rice", 12, 2)]
    jars.sort(key=lambda jar: jar.days)
    day = 0
    for jar in jars:
        eaten = max(0, min(jar.helpings, jar.days - day))
        day += eaten
        print(f"{jar.name}: ate {eaten}, lost {jar.helpings - eaten}")
    print("fed for", day, "days")

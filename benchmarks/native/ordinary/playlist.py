"""Sort songs three ways, and fill a tape from each order."""

from dataclasses import dataclass

ARTISTS = ["Tin Owls", "Blue Static", "The Ferns", "Moth Lamp", "Blue Harbour", "Old Engine"]


@dataclass
class Song:
    artist: str
    seconds: int
    stars: int


def tape(songs):
    left = 2700
    stars = 0
    for song in songs:
        if song.seconds <= left:
            left -= song.seconds
            stars += song.stars
    return stars * 10 + left % 10


def main():
    songs = []
    x = 8
    for _ in range(48):
        x = (x * 59 + 31) % 1093
        songs.append(Song(ARTISTS[x % 6], 120 + x % 240, 1 + x % 5))
    songs.sort(key=lambda song: song.seconds)
    check = tape(songs)
    songs.sort(key=lambda song: song.artist)
    check = check * 100 + tape(songs)
    songs.sort(key=lambda song: (-song.stars, song.seconds))
    print(check * 100 + tape(songs))


if __name__ == "__main__":
    main()

"""Give each train the first platform that is free."""

TRAINS = [(5, 20), (10, 15), (12, 40), (18, 30), (22, 35), (31, 45), (36, 50)]


def main():
    free_at = []
    for arrives, leaves in TRAINS:
        for platform, time in enumerate(free_at):
            if time <= arrives:
                free_at[platform] = leaves
                break
        else:
            platform = len(free_at)
            free_at.append(leaves)
        print("at", arrives, "platform", platform + 1)

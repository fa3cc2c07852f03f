"""Undo and redo changes to a counter."""


def main():
    value = 10
    done, undone = [], []
    for command in [5, -3, 0, 8, 0, 0, 99, 2, 0, 99]:
        if command == 0:
            undone.append(value)
            value = done.pop()
        elif command == 99:
            done.append(value)
            value = undone.pop()
        else:
            done.append(value)
            undone.clear()
            value += command
    print("value", value, "with", len(done), "to undo")

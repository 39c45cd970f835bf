"""Set Kyberlink up, and back up, restore or replace the key. A file's name restores that file."""

import sys

import bootstrap

CHOICES = {
    "1": ("Back up: save a copy of every table", "backup"),
    "2": ("Restore: go back to a backup", "restore"),
    "3": ("New key: stop the old link from working", "new-key"),
}


def main() -> int:
    arguments = sys.argv[1:]
    if arguments and not arguments[0].startswith("-"):  # dropped on the launcher
        if input(f"Put every table back as in {arguments[0]}? Type yes: ").strip().lower() != "yes":
            print("Nothing was restored.")
            return 0
        return bootstrap.kyberlink("restore", *arguments)
    print("Kyberlink may be running while you do any of these.\n")
    for number, (label, _) in CHOICES.items():
        print(f"   {number}  {label}")
    chosen = CHOICES.get(input("\nType a number, or just press Enter to stop: ").strip())
    print()
    return bootstrap.kyberlink(chosen[1], *arguments) if chosen else 0


if __name__ == "__main__":
    bootstrap.finish(main)

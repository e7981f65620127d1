"""Run speech2title from a clone. Installed, the same program is `speech2title`."""

from speech2title.cli import main

if __name__ == "__main__":
    main()

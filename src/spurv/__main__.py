"""Lets `python -m spurv` stand for the `spurv` command."""

from spurv.cli.main import main

if __name__ == "__main__":
    main()

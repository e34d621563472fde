"""`python -m adapters.cli` is the `likelier` command."""

from adapters.cli.main import main

if __name__ == "__main__":
    main()

"""`likelier audit`."""


def audit() -> None:
    """Run the bias drills on the configured model."""
    raise NotImplementedError

"""Defines `setup`, which builds Write's libraries if the first start could not."""

import sys

import click


def build_or_warn() -> bool:
    from .. import libraries  # late, so that the other commands start without it

    try:
        libraries.build()
    except libraries.Unavailable as error:
        click.echo(
            f"Warning: Write's libraries could not be built ({error}). All else works. "
            "With a network, run the command `setup` to finish.",
            err=True,
        )
        return False
    return True


@click.command()
def setup() -> None:
    """Fetch and build the libraries that Write needs. The first start does it by itself."""
    if not build_or_warn():
        sys.exit(1)
    click.echo("Write is ready.", err=True)

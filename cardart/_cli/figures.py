import click


@click.command("figures")
def command() -> None: ...

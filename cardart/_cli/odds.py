import click


@click.command("odds")
def command() -> None: ...

import click


@click.command("sealed")
def command() -> None: ...

import click


@click.command("preview")
def command() -> None: ...

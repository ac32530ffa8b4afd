import click


@click.command("catalogue")
def command() -> None: ...

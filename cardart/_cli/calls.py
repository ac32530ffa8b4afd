import click


@click.command("calls")
def command() -> None: ...

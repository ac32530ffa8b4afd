"""The `cardart` command."""

import os
import signal
import sys
from typing import Any

import click

from cardart._base.errors import InputError
from cardart._cli import calls, catalogue, check, deck, figures, odds, preview, sealed, serve


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from None
        except KeyboardInterrupt:
            # Not click's status 1, which means that `check` found no winner.
            click.echo("\nStopped.", err=True)
            ctx.exit(130)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="cardart")
def main() -> None:
    """Bingo card art and print layouts, on any tiling.

    Start with: cardart deck hex37 -n 600 -o out/night.pdf
    """


for module in (catalogue, deck, preview, figures, check, odds, calls, sealed, serve):
    main.add_command(module.command)


def run() -> None:
    # Nothing here gains from BLAS threads, and starting them is a good part of a small job's time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    main(prog_name="cardart")

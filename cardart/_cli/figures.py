"""`cardart figures`."""

import click

from cardart._base.errors import unknown


@click.command("figures")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--format", "formats", default="svg,png,pdf", metavar="LIST", show_default=True, help="Any of the three.")
@click.option("-o", "--output", default="out/figures", metavar="DIR", show_default=True, help="The folder to write.")
@click.option("--contact-sheet", metavar="FILE", help="Also draw the figures on one sheet.")
def command(ids: tuple[str, ...], formats: str, output: str, contact_sheet: str | None) -> None:
    """Draw the figures of the report "Hexagonal bingo": those named, or all with a gallery."""
    from pathlib import Path

    from cardart._figures.gallery import write_figures
    from cardart._printing.options import FORMATS

    kinds = list(dict.fromkeys(formats.lower().replace(",", " ").split())) or [formats]
    for kind in kinds:
        if kind not in FORMATS:
            raise unknown("format", kind, FORMATS)
    for path in write_figures(ids, kinds, Path(output), Path(contact_sheet) if contact_sheet else None):
        click.echo(path)

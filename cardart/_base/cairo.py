"""cairosvg, with advice in place of the OSError that it raises where libcairo is missing."""

from typing import Any

from cardart._base.errors import InputError


def load_cairosvg() -> Any:
    try:
        import cairosvg
    except OSError:
        raise InputError(
            "PDF and PNG need the cairo library, which is not installed. Run:\n"
            "  Debian, Ubuntu:  sudo apt-get install libcairo2\n"
            "  macOS:           brew install cairo && export DYLD_FALLBACK_LIBRARY_PATH=$(brew --prefix)/lib\n"
            "  Windows:         winget install tschoonj.GTKForWindows\n"
            "SVG cards need no cairo, unless a picture or logo is itself an SVG: --format svg."
        ) from None
    return cairosvg


def has_cairo() -> bool:
    try:
        load_cairosvg()
    except InputError:
        return False
    return True

"""The docs' examples run, their links lead somewhere, and they know every option and key."""

import inspect
import re
import runpy
import shutil
from pathlib import Path

import click
import pytest
from helpers.paths import ROOT

from cardart._art.surround.layers import PARTS
from cardart._cli.main import main
from cardart._geometry.tiling_file import TILING_KEYS
from cardart._layouts.layout_parser import LAYOUT_KEYS

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}
WHOLE = "\n".join(PAGES.values())


def blocks(language, text):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def options(command):
    own = {name for parameter in command.params for name in [*parameter.opts, *parameter.secondary_opts]}
    return own.union(*map(options, command.commands.values() if isinstance(command, click.Group) else ()))


def test_the_docs_list_the_real_options():
    real = {name for name in options(main) if name.startswith("--")} - {"--version"}
    ours = re.sub(r"(qpdf|http\.server|site/build\.py|pytest) [^`\n]*", "", WHOLE)  # less other programs' commands
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", ours)) - {"--help"} == real


def test_the_reference_of_options_is_what_the_commands_have():
    assert PAGES[ROOT / "docs/options.md"] == runpy.run_path(str(ROOT / "docs/write_options.py"))["text"]()


def test_every_key_of_a_file_is_documented():
    page = PAGES[ROOT / "docs/layout-files.md"]
    assert [key for key in (*LAYOUT_KEYS, *TILING_KEYS) if f"`{key}`" not in page and f"`[{key}]`" not in page] == []


def test_every_key_of_an_ornament_is_documented():
    page = PAGES[ROOT / "docs/theme-files.md"]
    for part, draw in PARTS.items():
        code = inspect.getsource(inspect.getmodule(draw)).partition(f"def {draw.__name__}(")[2]
        keys = re.findall(r'"(\w+)"', re.search(r"part\.allow\((.*?)\)\n", code, re.DOTALL)[1])
        assert [key for key in (part, *keys) if f"`{key}`" not in page] == []


def test_links_lead_somewhere():
    links = [path.parent / link for path, text in PAGES.items() for link in re.findall(r"\]\((?!https:)([^)#]+)", text)]
    assert [link for link in links if not link.exists()] == []
    assert {link.resolve() for link in links} >= set(PAGES) - {ROOT / "README.md"}


def test_links_to_headings_find_them():
    def headings(path):
        titles = re.findall(r"^#+ (.*)", PAGES[path.resolve()], re.MULTILINE)
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    links = [(path, *link) for path, text in PAGES.items() for link in re.findall(r"\]\(([^):#]*)#([^)]+)", text)]
    assert [each for each in links if each[2] not in headings(each[0].parent / (each[1] or each[0].name))] == []


def test_pictures_are_small_and_all_shown():
    pictures = list(ROOT.glob("docs/pictures/*.png"))
    assert [path.name for path in pictures if path.stat().st_size > 300_000 or f"/{path.name})" not in WHOLE] == []


@pytest.mark.sweep(every=2)
@pytest.mark.parametrize("text", blocks("toml", WHOLE), ids=lambda text: text[:20])
def test_toml_examples_load(cli, text):
    Path("example.toml").write_text(text)
    option = "--theme" if "[[ornament]]" in text else "--palette" if "accent" in text else ""
    if "[[game]]" in text:
        assert "programme.pdf" in cli("event example.toml").stdout
        return
    if "entries = [" in text:
        assert cli("pack example.toml -n 1 --pages cards").stdout
        return
    if "[phrases]" in text:
        assert cli("deck hex19 -n 1 --language example.toml").stdout
        return
    source = f"hex37 {option} example.toml" if option else "example.toml"
    assert '"cells"' in cli(f"preview {source} --json").stdout


@pytest.mark.sweep(every=4)
@pytest.mark.parametrize("page", ["decks", "themes", "languages", "printing", "games", "events", "packs"])
def test_shell_examples_run(cli, page):
    lines = "".join(blocks("sh", PAGES[ROOT / f"docs/{page}.md"])).splitlines()
    assert all(cli(line.removeprefix("cardart ").partition("#")[0]).stdout for line in lines)


@pytest.mark.thorough
@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/walk-throughs/*.md")), ids=lambda path: path.stem)
def test_a_walk_through_says_what_its_commands_say(cli, page):
    shutil.copytree(ROOT / "examples", "examples")
    said = ""
    for language, block in re.findall(r"```(\w+)\n(.*?)```", PAGES[page], re.DOTALL):
        if language == "sh":
            said = cli(block.removeprefix("cardart ")).output
        else:
            assert [line for line in block.splitlines() if line not in said] == []
    assert [name for name in re.findall(r"`(out/[\w./-]+)`", PAGES[page]) if not Path(name).exists()] == []


def test_the_cookbook_runs(cli):
    exec("".join(blocks("python", WHOLE)), {})
    assert Path("out/17.png").exists()

"""Decks being written for download, each in the background so that the page stays alive."""

import secrets
import shutil
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardart._base.atomic_write import Staging, write_file
from cardart._base.browser import IN_BROWSER, INSTALLED_CAN
from cardart._base.errors import InputError, minding_memory
from cardart._base.workers import Steps, in_background
from cardart._dealing.record_file import record_bytes
from cardart._printing.event_papers import papers_due
from cardart._printing.job import Job
from cardart._service.decks.outputs import Destination, default_name, writing_job
from cardart._service.events.outputs import stage_papers
from cardart._service.reporter import Reporter
from cardart._web.decks.command import PastedCommand
from cardart._web.decks.drafts import record_name
from cardart._web.library.archives import write_zip
from cardart._web.wording import deck_wording

_MOST_RUNNING, _MOST_KEPT = 2, 12
_BROWSER_CARDS, _BROWSER_FILES = 20_000, 300
_LOG = "the browser's console" if IN_BROWSER else "the server's window"
Files = dict[str, Path]  # by kind


@dataclass
class Export:
    """One deck's files, in a folder of their own."""

    job: Job
    command: PastedCommand
    folder: Path
    keep: Callable[[Files], None] | None = None  # puts them in the library, before anyone is told that they are ready
    has_cards: bool = True  # or only the record and the caller's papers
    done: int = 0
    error: str = ""
    files: Files = field(default_factory=dict)

    @property
    def is_running(self) -> bool:
        return not self.files and not self.error

    def status(self) -> dict[str, Any]:
        """What the page polls for."""
        names = {kind: path.name for kind, path in self.files.items()}
        return {"done": self.done, "total": self.job.count, "failure": self.error, "files": names}

    def run(self) -> Steps[None]:
        """Write the files, and keep any failure for the page to show."""
        try:
            with minding_memory():
                files = yield from self._written()
                if self.keep:
                    self.keep(files)
            self.files = files
        except (InputError, OSError) as error:
            self.error = deck_wording(InputError(error))
        finally:
            if not self.files:
                shutil.rmtree(self.folder, ignore_errors=True)
                self.error = self.error or f"The export failed; {_LOG} says why."

    def _written(self) -> Steps[Files]:
        record = self.job.record
        stem = self.job.styles[0].title.strip() if self.job.pages else ""  # a pack is known by its title
        base = self.folder / (default_name(self.job, stem) if self.has_cards else Path(record_name(record)).stem)
        files = {"record": Path(f"{base}.json"), "kit": Path(f"{base}-calls.pdf")}
        if self.has_cards:
            files |= yield from self._cards_written(base)
        else:
            write_file(files["record"], record_bytes(record))
        files |= {kind: Path(f"{base}-{kind}.pdf") for kind in papers_due(record)}
        with Staging() as staging:
            stage_papers(staging, files, record)
        members: dict[str, Path | bytes] = {**self.command.files, **{path.name: path for path in files.values()}}
        if self.keep:
            members[record_name(record)] = members.pop(files["record"].name)
        if self.keep and self.has_cards:
            members["command.txt"] = f"{self.command.line}\n".encode(errors="replace")
        write_zip(Path(f"{base}.zip"), members)
        return files | {"zip": Path(f"{base}.zip")}

    def _cards_written(self, base: Path) -> Steps[Files]:
        def advance(count: int) -> None:
            self.done += count

        output = Destination(f"{base}.{self.job.options.format}")
        *cards, csv, _ = yield from writing_job(self.job, output, Reporter(progress=advance))
        return {"csv": csv} | _as_one_file(cards, base)


def _as_one_file(cards: list[Path], base: Path) -> Files:
    """Volumes, or a folder with a file for each card, go in a zip."""
    if len(cards) == 1 and cards[0].is_file():
        return {"pdf": cards[0]}
    folder, together = base if base.is_dir() else base.parent, Path(f"{base}-cards.zip")
    paths = sorted(filter(Path.is_file, base.rglob("*"))) if base.is_dir() else cards
    write_zip(together, {path.relative_to(folder).as_posix(): path for path in paths})
    for path in paths:
        path.unlink()
    return {"cards": together}


def _check_fits_a_browser(job: Job) -> None:
    """A browser holds the whole library in memory, and a tablet gives a page little of that."""
    most, what = (_BROWSER_CARDS, "cards") if job.options.format == "pdf" else (_BROWSER_FILES, "files of single cards")
    if job.count > most:
        raise InputError(
            f"a browser cannot make more than {most:,} {what} at once, and this is {job.count:,}. Download fewer now, "
            f"and add more afterwards. {INSTALLED_CAN}",
            field="count",
        )


class Exports:
    """The exports of this run of the server. Of those that are not the library's, the oldest are deleted."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, threading.Lock()
        self._exports: dict[str, Export] = {}

    def start(self, job: Job, command: PastedCommand) -> str:
        """Begin writing a job into a passing folder, and return its id."""
        return self.run(Export(job, command, self._folder / secrets.token_hex(12)))

    def run(self, export: Export) -> str:
        """Starts an export, whose id is its folder's name."""
        if IN_BROWSER and export.has_cards:
            _check_fits_a_browser(export.job)
        with self._lock:
            if len(self.running()) >= _MOST_RUNNING:
                raise InputError("other decks are still being written. Try again when they are done.")
            for name in [name for name, each in self._exports.items() if not each.is_running][:-_MOST_KEPT]:
                if not (old := self._exports.pop(name)).keep:
                    shutil.rmtree(old.folder, ignore_errors=True)
            self._exports[export.folder.name] = export
        in_background(export.run())
        return export.folder.name

    def running(self) -> list[Export]:
        return [export for export in list(self._exports.values()) if export.is_running]

    def get(self, name: str) -> Export:
        if name not in self._exports:
            raise InputError("that export has gone. Download the deck again: the same seed gives the same cards.")
        return self._exports[name]

"""The pictures of a folder or an upload, and which of them goes with each entry of a list."""

import contextlib
import re
import warnings
from collections.abc import Sequence
from pathlib import Path, PurePath, PureWindowsPath

from cardart._base.cache import remembered
from cardart._base.errors import InputError, counted, listing, quoted
from cardart._base.files import MAX_PICTURE_BYTES, UserFile, is_file
from cardart._base.messages import Place
from cardart._base.text import folded, tidy
from cardart._base.workers import in_order
from cardart._inputs.pictures import HEIC_ADVICE, KINDS, NamedPicture, called, prepare

PictureFolder = Path | Sequence[UserFile]  # in an upload, a file of a subfolder is named "folder/file"
MAX_PICTURES = 1_000
_LATER_SUFFIXES = (".webp", ".gif")
SUFFIXES = (".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".svg", *_LATER_SUFFIXES)
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx", "icon\r")
_MAX_THREADS = 4  # each may hold a whole decoded picture


def read_pictures(
    folder: PictureFolder, longest: int = 900, keep_case: bool = False
) -> tuple[tuple[NamedPicture, ...], tuple[str, ...]]:
    """The pictures of a folder or an upload, in the order of their names, and notes on what was left out."""
    where = Place(folder if isinstance(folder, Path) else "the upload")
    files, others = _pictures_among(_listed(folder))
    heic = [HEIC_ADVICE] if any(re.search(r"(?i)\.hei[cf]\W$", name) for name in others) else []
    skipped = [f"skipped {listing(others)}: a picture is a {KINDS} file", *heic] if others else []
    files, doubles = _without_later_doubles(files)
    skipped += [f"skipped {listing(doubles, most=5)}: another picture has the same name"] if doubles else []
    if not files:
        found = f", only {listing(others)}" if others else ""
        advice = heic[0] if heic else f"Put {KINDS} files directly in it"
        raise InputError(where, f"has no pictures{found}. {advice}.")
    kept, merges = _merge_copies(where, files, prepare_all(files, where, longest), keep_case)
    return kept, (counted(len(kept), "picture"), *skipped, *merges)


def prepare_all(files: Sequence[UserFile], where: Place, longest: int) -> list[NamedPicture]:
    """Prepare many pictures, on several cores."""
    if len(files) > MAX_PICTURES:
        raise InputError(where, f"has {len(files):,} pictures, and the limit is {MAX_PICTURES:,}. Use fewer.")

    def prepared(file: UserFile) -> NamedPicture:
        return remembered(file, longest, lambda: prepare(file.read(MAX_PICTURE_BYTES), file.name, longest, vector=True))

    with warnings.catch_warnings(action="ignore"):
        return list(in_order(prepared, files, _MAX_THREADS))


def pictures_in(folder: PictureFolder) -> list[UserFile]:
    """The files that lie directly in a folder and are named as pictures are."""
    return _pictures_among(_listed(folder))[0]


def subfolders_of(folder: PictureFolder) -> dict[str, PictureFolder]:
    """The subfolders that hold pictures, by name, with 2 before 10."""
    found: dict[str, PictureFolder] = {}
    if isinstance(folder, Path):
        found = {path.name: path for path in (Path(each.name) for each in _listed(folder)) if path.is_dir()}
    else:
        for title in {file.name.partition("/")[0] for file in folder if "/" in file.name}:
            inner = (file for file in folder if file.name.startswith(f"{title}/"))
            found[title] = [UserFile(file.name.partition("/")[2], file.upload) for file in inner]
    titles = sorted(found, key=lambda title: (re.sub(r"\d+", lambda digits: digits[0].zfill(9), folded(title)), title))
    return {tidy(title): found[title] for title in titles if not _is_hidden(title) and pictures_in(found[title])}


def holds_only_papers(folder: Path) -> bool:
    """Whether it is what an earlier run wrote, which may well be named after the pack that it used."""
    return any(folder.glob("*.pdf")) and not pictures_in(folder) and not subfolders_of(folder)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in _SYSTEM_FILES


def _listed(folder: PictureFolder) -> list[UserFile]:
    if not isinstance(folder, Path):
        return [file for file in folder if "/" not in file.name]
    try:
        return [UserFile(str(path)) for path in folder.iterdir()]
    except FileNotFoundError:
        raise InputError(Place(folder), "no such folder.") from None
    except OSError as error:
        # Wine raises no NotADirectoryError for a file.
        if isinstance(error, NotADirectoryError) or is_file(folder):
            raise InputError(Place(folder), "is a file. Give the folder that holds the pictures.") from None
        raise InputError(Place(folder), f"cannot be read ({error.strerror}).") from None


def _pictures_among(files: Sequence[UserFile]) -> tuple[list[UserFile], list[str]]:
    """The pictures, in the order that decides the cards; and the names of the other things that the user would see."""
    pictures, others = [], []
    named = [(PurePath(file.name).name, file) for file in files]
    for name, file in sorted(named, key=lambda pair: (folded(called(pair[0])), tidy(pair[0]), pair[0])):
        if _is_hidden(name):
            continue
        is_upload = file.upload is not None
        if PurePath(name).suffix.lower() in SUFFIXES and (is_upload or is_file(file.name)):
            pictures.append(file)
        else:
            others.append(quoted(f"{name}/" if not is_upload and Path(file.name).is_dir() else name))
    return pictures, others


def _without_later_doubles(files: list[UserFile]) -> tuple[list[UserFile], list[str]]:
    """A WebP or GIF beside the PNG that was made from it gives way, so that such a folder deals as it always has."""
    later = [file for file in files if PurePath(file.name).suffix.lower() in _LATER_SUFFIXES]
    taken = {folded(called(file.name)) for file in set(files).difference(later)}
    doubles = dict.fromkeys(file for file in later if folded(called(file.name)) in taken)
    return [file for file in files if file not in doubles], [quoted(PurePath(file.name).name) for file in doubles]


def _merge_copies(
    folder: Place, files: list[UserFile], photos: list[NamedPicture], keep_case: bool
) -> tuple[tuple[NamedPicture, ...], list[str]]:
    by_content: dict[bytes, str] = {}
    by_name: dict[str, str] = {}
    kept, copies = [], []
    for given, photo in zip(files, photos, strict=True):
        file, name = quoted(PurePath(given.name).name), folded(photo.name, keep_case)
        if photo.data in by_content:
            copies.append(f"{file} (the same as {by_content[photo.data]})")
        elif name in by_name:
            raise InputError(
                folder,
                f"{by_name[name]} and {file} differ, but both would be called {quoted(photo.name)}.",
                "Rename or remove one.",
            )
        else:
            by_content[photo.data] = by_name[name] = file
            kept.append(photo)
    return tuple(kept), [f"merged {counted(len(copies), 'repeat')}: {listing(copies, most=5)}"] if copies else []


class PictureFinder:
    """Looks in some folders and their subfolders, and then beside the list. Case does not matter, as on Windows."""

    def __init__(self, folders: Sequence[PictureFolder], beside: Path | None) -> None:
        """`beside` is None for a list from the web page, whose paths must never be opened."""
        self._beside = beside
        self._files: dict[str, UserFile] = {}
        self._by_exact_name: dict[str, UserFile] = {}  # so that A and a each find their own
        self._neighbours: dict[Path, dict[str, UserFile]] = {}
        for folder in folders:
            for title, inner in {"": folder, **subfolders_of(folder)}.items():
                for file in pictures_in(inner):
                    name = PurePath(file.name).name
                    self._by_exact_name.setdefault(called(name), file)
                    for key in (f"{title}/{name}", name, called(name)):
                        self._files.setdefault(folded(key), file)

    def for_word(self, word: str) -> UserFile | None:
        """The picture that is named after an entry, perhaps with hyphens for its spaces."""
        found = self._files.get(folded(word)) or self._files.get(folded(word.replace(" ", "-")))
        twin = self._by_exact_name.get(word)
        return twin if found and twin and Path(twin.name).parent == Path(found.name).parent else found

    def named(self, name: str) -> UserFile | None:
        """The picture whose file a list names."""
        path = PureWindowsPath(name)
        found = self._files.get(folded(f"{path.parent.name}/{path.name}")) or self._files.get(folded(path.name))
        return found or (self._on_disk(self._beside / name.replace("\\", "/")) if self._beside else None)

    def _on_disk(self, path: Path) -> UserFile | None:
        if is_file(path):
            return UserFile(str(path))
        if path.parent not in self._neighbours:
            self._neighbours[path.parent] = {}
            with contextlib.suppress(InputError):
                self._neighbours[path.parent] = {
                    folded(Path(each.name).name): each for each in pictures_in(path.parent)
                }
        return self._neighbours[path.parent].get(folded(path.name))

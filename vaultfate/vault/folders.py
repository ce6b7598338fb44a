"""The types of note that are ours, and where a world keeps each."""

from collections.abc import Iterable
from typing import NamedTuple

from vaultfate.ground.paths import file_name, fold_name, folder_of
from vaultfate.vault.fields import BadValue, Fields
from vaultfate.vault.source import Source


class NoteType(NamedTuple):
    name: str  # as its `fate` property has it
    setting: str = ""  # says where new ones go
    folder: str = ""  # that setting's default
    played: bool = True


def read_folders(world_note: Fields, types: Iterable[NoteType], source: Source) -> dict[str, str]:
    home = folder_of(world_note.path)
    return {
        name: source.real_folder(f"{home}{world_note.read(setting, _folder) or default}/")
        for name, setting, default, _ in types
        if setting
    }


def _folder(typed: str) -> str:
    path = typed.replace("\\", "/").removeprefix("./").rstrip("/")
    if any(not part or fold_name(file_name(part)) != fold_name(part) for part in path.split("/")):
        raise BadValue('must be a plain folder below the world note, such as "Plots/Threads".')
    return path

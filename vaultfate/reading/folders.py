"""Where a world keeps each kind of note."""

from vaultfate.disk.scan import Index
from vaultfate.notes.layout import FOLDERS
from vaultfate.paths import file_name, fold_name, folder_of
from vaultfate.reading.fields import BadValue, Fields


def read_folders(world_note: Fields, index: Index) -> dict[str, str]:
    home = folder_of(world_note.path)
    return {
        kind: index.real_folder(f"{home}{world_note.read(setting, _folder) or default}/")
        for kind, (setting, default) in FOLDERS.items()
    }


def _folder(typed: str) -> str:
    path = typed.replace("\\", "/").removeprefix("./").rstrip("/")
    if any(not part or fold_name(file_name(part)) != fold_name(part) for part in path.split("/")):
        raise BadValue('must be a plain folder below the world note, such as "Plots/Threads".')
    return path

"""A vault held in memory, for hosts with no disk."""

from collections.abc import Mapping
from errno import ENOENT
from io import BytesIO

from vaultfate.ground.paths import folder_of
from vaultfate.vault.detect import Sign, detect
from vaultfate.vault.source import Source


class MemorySource(Source):
    def __init__(self, name: str, files: Mapping[str, bytes]) -> None:
        self.files = files
        super().__init__(name, name, sorted({p.split("/")[0] for p in files if p[0] == "."}))
        for path in files:
            if path.lower().endswith(".md") and "/." not in f"/{path}":
                self.enter(folder_of(path), [path.rpartition("/")[2]])

    def read(self, path: str, limit: int | None = None) -> bytes | None:
        if path not in self.files:
            raise FileNotFoundError(ENOENT, "No such file or directory", path)
        return self.files[path] if limit is None or len(self.files[path]) <= limit else None

    def has_file(self, path: str) -> bool:
        return path in self.files

    def files_in(self, folder: str) -> list[str]:
        return [path.removeprefix(folder) for path in self.files if folder_of(path) == folder]

    def sign_of(self, path: str) -> Sign | None:
        return detect(BytesIO(self.files[path]).read)

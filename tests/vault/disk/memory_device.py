"""A device whose disk is a dictionary, so that a run can be stopped at every point, quickly."""

from itertools import count

from tests.memory_source import MemorySource
from vaultfate.app import table
from vaultfate.app.commands.check import check
from vaultfate.app.finish import plan
from vaultfate.core.steps.transaction import Transaction
from vaultfate.vault.journal import journal
from vaultfate.vault.journal import operations as ops
from vaultfate.vault.journal.merging import PADDING
from vaultfate.vault.place import Place


class Device:
    def __init__(self, files):
        self.files = dict(files)

    @classmethod
    def of(cls, vault):
        files = (file for file in vault.root.rglob("*") if file.is_file())
        return cls({f.relative_to(vault.root).as_posix(): f.read_bytes() for f in files})

    @property
    def notes(self):
        return {path: text for path, text in self.files.items() if path[0] != "."}

    def read(self, path):
        return self.files[path].decode(errors="replace")

    def write(self, path, text):
        self.files[path] = text.encode()

    def plan(self, command, **values):
        return plan(MemorySource("vault", self.files), Place(), table.request(command, **values))

    def run(self, command, **values):
        planned = self.plan(command, **values)
        self.carry_out(journal.commit(planned.step))
        return planned.report

    def problems(self):
        return check(Transaction(MemorySource("vault", self.files), Place()))

    def recover(self):
        return self.carry_out(journal.recover())[0]

    def carry_out(self, script, at=None):
        """Gives its result in a list. With `at`, crashes after so many changes to files."""
        changes, answer = count(), None
        while True:
            try:
                operation = script.send(answer)
            except StopIteration as end:
                return [end.value]
            for content in self._stages(operation):
                if next(changes) == at:
                    return []
                self.files.pop(operation.path, None)
                self.files |= {} if content is None else {operation.path: content}
            is_scan = isinstance(operation, ops.Scan)
            answer = MemorySource("vault", self.files) if is_scan else self.files.get(operation[0])

    def _stages(self, operation):
        """What the file holds, one moment after another, as `disk.files` writes it."""
        match operation:
            case ops.Publish(_, content):
                return [content]
            case ops.Delete():
                return [None]
            case ops.Append(path, more):
                return [self.files[path] + more[: len(more) // 2], self.files[path] + more]
            case ops.Swap(path, old, new) if self.files.get(path) == old:
                if old is None or new is None:
                    return [None] if new is None else [b"", new[: len(new) // 2], new]
                width = max(len(old), len(new))
                old, padded = old.ljust(width, PADDING), new.ljust(width, PADDING)
                torn = (padded[:at] + old[at:] for at in (0, 60, width // 2, width - 20, width))
                return [*torn, new]
        return []


def crashes(device, script):
    """A copy of the device for each point at which the script could be cut short."""
    for at in count():
        copy = Device(device.files)
        if copy.carry_out(script(), at):
            return
        yield copy

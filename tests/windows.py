"""What a test may need of the system that it runs on."""

import ctypes
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest


def _makes_symlinks():
    """Wine reports success, and makes nothing."""
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "link")
        try:
            link.symlink_to(folder, target_is_directory=True)
        except OSError:
            return False
        return link.is_symlink()


needs_symlinks = pytest.mark.skipif(
    not _makes_symlinks(), reason="Wine makes no symlinks, and Windows only in Developer Mode"
)
only_on_windows = pytest.mark.skipif(os.name != "nt", reason="runs in `dev.py test-windows`")


def not_under_wine(reason):
    is_wine = os.name == "nt" and hasattr(ctypes.windll.ntdll, "wine_get_version")
    return pytest.mark.skipif(is_wine, reason=reason)


@contextmanager
def held_open(file, share=0):
    """As a sync client or a virus scanner holds it. With a `share` of 1, others may read it."""
    import _winapi as api

    handle = api.CreateFile(str(file), api.GENERIC_READ, share, 0, api.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        api.CloseHandle(handle)

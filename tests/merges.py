"""Merging two versions of a note by characters, as Obsidian Sync does."""

from diff_match_patch import diff_match_patch


def merge(base, patched, other):
    """What `other` changed in `base`, applied to `patched`. A part that fits nowhere is dropped."""
    differ = diff_match_patch()
    differ.Diff_Timeout = 0  # so that a slow machine merges alike
    return differ.patch_apply(differ.patch_make(base, other), patched)[0]

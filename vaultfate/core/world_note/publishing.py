"""Warning of each note that we log in and that a publisher would show to the players."""

from vaultfate.vault.catalog import ONE_A_WORLD
from vaultfate.vault.fields import keyword
from vaultfate.vault.world_notes import WorldNotes

_RISK = "so players could read your secret rolls."


def warn_of_publishing(notes: WorldNotes) -> None:
    source = notes.catalog.draft.source
    site = source.quartz_site()
    has_content = bool(site) and any(folder.startswith("content/") for folder in source.folders)
    records = (kind for kind in ONE_A_WORLD if kind != "news")
    for fields in notes.of_kind(*notes.catalog.types, "world", *records):
        for key in ("publish", "dg_publish"):
            if keyword(fields.note.value(key)) in ("true", "yes"):
                message = f"this is marked for publishing, {_RISK} Set it to false."
                fields.fail(key, message, blocking=False)
        if site and site.publishes(fields.note, has_content):
            fix = 'Add "draft: true" to it, or list' if site.hides_drafts else "List"
            message = f"{fix} it or its folder in ignorePatterns, in {site.config}."
            fields.fail("draft", f"Quartz would publish this, {_RISK} {message}", blocking=False)

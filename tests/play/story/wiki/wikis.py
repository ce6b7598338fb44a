"""A wiki made of the texts that a test gives."""

from vaultfate.ground.markdown.links import Names
from vaultfate.ground.markdown.note import Note
from vaultfate.play.story.wiki.cast import Wiki


def wiki_of(notes, aliases=None, ours=("Plot.md",), reads=None):
    """`reads` gains the path of each note that is read."""

    def read(path):
        if reads is not None:
            reads.append(path)
        return Note(path, notes[path])

    known = dict.fromkeys(notes, ()) | (aliases or {})
    return Wiki(Names(notes), read, lambda: known, ours)


def subject_of(text, path="People/Ada.md"):
    return wiki_of({path: text, "Places/Mill.md": ""}).subject(path)

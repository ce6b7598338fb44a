"""The text of each kind of stub. A GM's own template takes the place of any of these."""

import re
from collections.abc import Iterable, Mapping

from vaultfate.ground.markdown.layout import END_OF_DESCRIPTION, NEW_DESCRIPTION, WAYS_TO_SETTLE

_OUTCOME = """
## Who and where
{{cast}}

## Imagine
{{spark}}

{{questions}}

## What happened


{{triggers}}

{{boxes}}

## How it came to this
{{rolls}}
"""
_OURS = {
    "twist": """\
> [!{{callout}}] {{headline}}
> {{link}} {{happened}} on {{date}}. The dice say only which way it turned. What happened is yours.

{{was}}

## Who and where
{{cast}}

## Imagine
{{spark}}

{{questions}}

{{new_description}}

{{triggers}}

{{boxes}}

## How it came to this
{{rolls}}
""",
    "win": """\
> [!success] A side prevails
> On {{date}}, {{winner}} won out over {{loser}}, and {{link}} is at an end.
"""
    + _OUTCOME,
    "rule": """\
> [!note] {{cause}}
> On {{date}}, in {{link}}.
"""
    + _OUTCOME,
    "job": """\
> [!todo] New on {{link}}
> {{job}}, tier {{tier}}. Rename this note and make it your own.

{{premise}}

## Imagine
{{questions}}

## The job
""",
}
# Without these a stub couldn't be settled, or would lose the old description.
_ALWAYS = ("was", "new_description", "boxes")
_ROLLED = ("spark", "premise")  # from a table that the GM named, so wanted in any template
_PLACEHOLDER = re.compile(r"(?m)(^[> \t]+)?\{\{ *(\w+) *\}\}")
_OWN_HEADING = re.compile(rf"(?im)^#+ [^\w\n]*{NEW_DESCRIPTION}[^\w\n]*$")

NEW_DESCRIPTION_PART = f"## {NEW_DESCRIPTION}\n"
DONE_BOX = f"## Settle it\n- [ ] **{WAYS_TO_SETTLE['done']}**: I have decided what happened."


def twist_boxes(suggestion: str, expired: bool) -> str:
    deadline = "Its time is up, so it needs a" if expired else "You may also give it a"
    return (
        "## Settle it\n"
        f"The dice suggest **{suggestion}** as its *new_status*. {deadline} *new_deadline* "
        "(a date, a span or none)"
        + (", and you may give it a" if expired else " and a")
        + " *new_title*. Fill those in among this note's properties: what you leave blank stays "
        "as it was. Then tick one box.\n\n"
        f"- [ ] **{WAYS_TO_SETTLE['rewrite']}** and put it back in play.\n"
        f"- [ ] **{WAYS_TO_SETTLE['fade']}** from the story.\n"
        f"- [ ] **{WAYS_TO_SETTLE['handled']}**, so it is closed."
    )


def fill(kind: str, own: Mapping[str, str], values: Mapping[str, str]) -> str:
    """One pass, so that a value which itself holds {{braces}} stays as it is."""

    def value(found: re.Match[str]) -> str:
        margin, name = found[1] or "", found[2].casefold()
        if name not in values:
            return found[0]
        return margin + values[name].replace("\n", f"\n{margin}")  # so a list stays in its callout

    template = _made_whole(own[kind], values) if kind in own else _OURS[kind]
    for name in ("triggers", *_ROLLED):
        if not values.get(name):
            template = template.replace(f"{{{{{name}}}}}\n\n", "")
    return _PLACEHOLDER.sub(value, template.rstrip())


def _made_whole(template: str, values: Mapping[str, str]) -> str:
    """The parts that a later run reads back, each there once and standing clear of the rest."""
    placed = {found[2].casefold() for found in _PLACEHOLDER.finditer(template)}
    for name in (name for name in _ROLLED if values.get(name) and name not in placed):
        template = f"{{{{{name}}}}}\n\n{template}"
    if "new_description" in values:
        template = _OWN_HEADING.sub("{{new_description}}", template)
    for name in (name for name in _ALWAYS if name in values):
        before, *after = re.split(rf"(?im)(?:^[> \t]+)?\{{\{{ *{name} *\}}\}}", template)
        parts = (before.rstrip(), f"{{{{{name}}}}}", "".join(after).strip())
        template = "\n\n".join(part for part in parts if part)
    # Whatever stood under that heading would be taken for the GM's new description.
    open_ended = r"(\{\{new_description\}\}\n\n)(?!##? |\{\{(?:boxes|was))"
    return re.sub(open_ended, rf"\1{END_OF_DESCRIPTION}\n\n", template)


def bullets(lines: Iterable[str], otherwise: str = "") -> str:
    return "\n".join(f"- {line}" for line in lines) or otherwise

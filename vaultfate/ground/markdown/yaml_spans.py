"""Properties of any shape, through ruamel. We compose and never load, so nothing is converted."""

import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode

from vaultfate.ground.markdown.properties import NULLS, Property, Value, YamlError

MAX_DEPTH = 20
MAX_NODES = 10_000
_EMPTY_ENTRIES = re.compile(r"(?:(?:\s|#.*\n)*+[-:](?!\S))+")
_TOO_DEEP = f"the properties are nested past the limit of {MAX_DEPTH} levels. Flatten them."
_TOO_MANY = f"the properties hold more than the limit of {MAX_NODES:,} values. Move some out."


def compose_properties(head: str) -> list[Property]:
    root = _compose(head)
    if root is None:
        return []
    if not isinstance(root, MappingNode):
        raise YamlError('the properties are not lines of "name: value". Rewrite them so.')
    _check_size(root)
    return [
        _property(head, key, value, bool(root.flow_style))
        for key, value in root.value
        if isinstance(key, ScalarNode)
    ]


def _compose(head: str) -> Any:
    # Counting separators refuses a huge block before ruamel spends seconds on it.
    if len(re.findall(r"(?m)^ *(?:- |[\w -]+:\s)", head)) > MAX_NODES:
        raise YamlError(_TOO_MANY)
    if pasted := re.search(r"(?m)^[\w -]+:\xa0", head):
        message = "a no-break space follows the colon, as in text from a web page. Retype it."
        raise YamlError(message, pasted.start())
    yaml = YAML(typ="base", pure=True)  # fresh each time: an error leaves it unusable
    yaml.max_depth = MAX_DEPTH + 1
    # Obsidian takes a tab anywhere but in the indent. A space keeps every offset.
    untabbed = re.sub(r"(?m)(?<=\S).*", lambda rest: rest[0].replace("\t", " "), head)
    try:
        return yaml.compose(untabbed)
    except (MaxDepthExceededError, RecursionError):
        raise YamlError(_TOO_DEEP) from None
    except (YAMLError, ValueError, OverflowError) as error:
        cause = getattr(error, "problem", None) or getattr(error, "reason", "a bad escape")
        raise YamlError(
            f"the properties are not valid YAML ({cause}). Check this line's indent and "
            'quotes, and put text that holds ": " or a link in "double quotes".',
            _offset(error),
        ) from None


def _offset(error: Exception) -> int:
    # An unclosed quote or bracket is noticed late, so its context is the better clue.
    unclosed = re.search("quoted|flow|simple key", getattr(error, "context", None) or "")
    mark = getattr(error, "context_mark" if unclosed else "problem_mark", None)
    return int(mark.index if mark else getattr(error, "position", 0))


def _check_size(root: Any) -> None:
    """Walk with aliases expanded, as any other reader of the note would have to."""
    stack, seen = [(root, 0)], 0
    while stack:
        node, depth = stack.pop()
        seen += 1
        if depth > MAX_DEPTH:
            raise YamlError(_TOO_DEEP)
        if seen + len(stack) > MAX_NODES:
            raise YamlError(_TOO_MANY)
        stack += [(child, depth + 1) for child in _children(node)]


def _children(node: Any) -> list[Any]:
    if isinstance(node, MappingNode):
        return [part for pair in node.value for part in pair]
    return list(node.value) if isinstance(node, SequenceNode) else []


def _property(head: str, key: Any, node: Any, in_flow: bool) -> Property:
    colon = head.find(":", key.end_mark.index) + 1 or key.end_mark.index
    end = max(colon, len(head[: _end(head, node)].rstrip()))
    is_alias = node.start_mark.index < key.end_mark.index
    shared = in_flow or is_alias or head[colon:end].lstrip().startswith(("&", "!"))
    text = _text(head, node)
    items = [_text(head, item) for item in node.value] if isinstance(node, SequenceNode) else [None]
    nested = text is None and None in items
    value: Value = text if text is not None else tuple(item for item in items if item)
    if nested:
        value = head[colon:end].strip()
    return Property(key.value, value, key.start_mark.index, colon, end, nested, shared)


def _text(head: str, node: Any) -> str | None:
    if isinstance(node, ScalarNode):
        text = "" if not node.style and node.value in NULLS else str(node.value)
        # ruamel leaves an emoji that was escaped as two halves in two halves.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    source = head[node.start_mark.index : node.end_mark.index]
    # To YAML these are nested collections. The GM meant a link or a placeholder.
    return source if re.fullmatch(r"\[\[[^\[\]]*\]\]|\{\{[^{}]*\}\}", source) else None


def _end(head: str, node: Any) -> int:
    """ruamel ends an empty value at the next key, and a block after the comments below it."""
    if isinstance(node, ScalarNode):
        return int(node.end_mark.index) if node.value or node.style else 0
    if node.flow_style:
        return int(node.end_mark.index)
    end: int = max(node.start_mark.index, *(_end(head, child) for child in _children(node)))
    empty_entries = _EMPTY_ENTRIES.match(head, end, node.end_mark.index)
    return empty_entries.end() if empty_entries else end

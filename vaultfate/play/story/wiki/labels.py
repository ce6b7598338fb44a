"""The headings, labels and properties under which GMs keep each kind of fact."""

import re
from typing import Literal, TypeAlias

from vaultfate.vault.fields import keyword
from vaultfate.vault.lookup import loosely

Topic: TypeAlias = Literal[
    "about",
    "wants",
    "fears",
    "secret",
    "lately",
    "owes",
    "serves",
    "leader",
    "allies",
    "rivals",
    "ties",
    "where",
]

# In the singular. These count at the end of a longer label too, as in "Long-term goals".
_LAST_WORDS: dict[Topic, str] = {
    "wants": "want, motivation, motive, goal, agenda, desire, ambition, objective, aim, "
    "ziel, ziele, objectif, objetivo, motivacion, motivacione, motivacao",
    "fears": "fear, angst, angste, peur, miedo, medo",
    "secret": "secret, geheimnis, geheimnisse, secreto, segredo",
    "leader": "leader, ruler, anfuhrer, lider",
    "allies": "ally, allie, verbundete, aliado",
    "rivals": "rival, rivalrie, enemy, enemie, foe, nemesis, feinde, ennemi, enemigo, inimigo",
}
_WHOLE: dict[Topic, str] = {
    "about": "description, summary, overview, about, bio, beschreibung, descripcion, descricao",
    "wants": "mission, mission statement, drive, purpose, what they want, what he want, "
    "what she want",
    "fears": "afraid of, what they fear",
    "secret": "hide, gm note, dm note, gm only, dm only, gm info, dm info",
    "lately": "current event, current activity, current activitie, current plan, lately, next move",
    "owes": "owe, debt",
    "serves": "serve, master, faction, organization, organisation, parent organization, "
    "parent organisation, affiliation, allegiance, employer, works for, member of, liege, "
    "associated group, fraktion, faccion",
    "leader": "head, owner, led by, ruled by, run by, leadership, proprietor",
    "allies": "friend",
    "rivals": "rival faction",
    "ties": "relationship, relation, connection",
    "where": "location, hq, headquarter, base, home, residence, where, whereabout, lives in, "
    "current location, place, ort, wohnort, lieu, ubicacion",
}
_BY_LAST_WORD = {word: topic for topic, words in _LAST_WORDS.items() for word in words.split(", ")}
_BY_LABEL = _BY_LAST_WORD | {w: t for t, words in _WHOLE.items() for w in words.split(", ")}
_NO_LONGER = {"former", "past", "previous", "old", "no", "completed"}
_MAX_LABEL = 60


def topic_of(label: str) -> Topic | None:
    """Also for two labels in one, such as "Goals & Motivations"."""
    if len(label) > _MAX_LABEL:
        return None
    parts = re.split(r"(?i)[&/,]|\band\b", label)
    topics = [topic for part in parts if (topic := _topic(part))]
    if {"allies", "rivals"} <= set(topics):
        return "ties"
    return topics[0] if topics else None


def _topic(label: str) -> Topic | None:
    words = keyword(loosely(re.sub(r"(?<=[a-z])(?=[A-Z])|\(s\)", " ", label))).split()
    if not words or words[0] in _NO_LONGER:
        return None
    whole, last = " ".join(words), words[-1] if len(words) <= 3 else ""
    found = _BY_LABEL.get(whole) or _BY_LABEL.get(whole.removesuffix("s"))
    return found or _BY_LAST_WORD.get(last.removesuffix("s"))

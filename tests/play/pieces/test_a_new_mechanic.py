"""One more folder in `pieces` is all that a mechanic needs."""

import subprocess
import sys

from tests.campaign import PROJECT

MECHANIC = """
from vaultfate.core.kind import Kind, Mechanic, Starter
from vaultfate.core.lines import LineKind
from vaultfate.core.players import open_new
from vaultfate.core.views import Deed, Panel, Ref
from vaultfate.core.world import Event, Player
from vaultfate.vault.catalog import NoteType

TURNED = LineKind("weather", "The sky turns {sky}.")

class Weather(Player):
    sky: str

class Turned(Event):
    sky: str

    def changes(self, world):
        yield world.get(Weather, self.path).checked_on(self.day)._replace(sky=self.sky)

def read(notes, world):
    for note in notes.of_kind("weather"):
        state, last = note.state("paused", "closed"), note.date("last_check", world.calendar)
        world.put(Weather(note.path, note.title, state, last, note.text("sky")))

def play(world, day):
    for each in world.open(Weather):
        if world.is_check_day(day) and not each.has_played(day):
            roll = world.dice(day, each.path, "sky")(6)
            yield Turned(day, each.path, "grey" if roll > 2 else "black")

def properties(each, recorder):
    last = recorder.date_or_none(each.last_check)
    return {"sky": each.sky, "last_check": last, "fate_state": each.state}

def panels(world):
    rows = [(Ref(each.path, each.title), each.sky) for each in world.awake(Weather)]
    return [Panel("Skies", ("Where", "Sky"), rows)]

def load():
    return Kind(
        Weather,
        read,
        reconcile=lambda world: open_new(world, Weather),
        play=play,
        properties=properties,
        writers={Turned: lambda event, to: to.report(event, TURNED.write(sky=event.sky))},
        lines=(TURNED,),
        starters=lambda world: {"weather": Starter("weather", "Make a sky.")},
        panels=panels,
        deeds=lambda each: [Deed("They pray", "say They pray")],
    )

MECHANIC = Mechanic(load, 55, 55, (NoteType("weather", "weather_folder", "Weather"),))
"""
PLAY = """
import sys
from vaultfate.play import pieces
pieces.__path__.append(sys.argv[1])
from tests.app.plugin.plugin import Plugin
from tests.campaign import Vault

vault, coast = Vault(sys.argv[2]), "Weather/Coast.md"
vault.run("new", "weather", "Coast")
assert "Coast: The sky turns " in vault.run("advance")
sky = vault.properties(coast)["sky"]
assert sky in ("grey", "black") and sky in vault.run("status").partition("Skies")[2]
assert "## Skies" in vault.read("Fate.md")
assert "Skies" in str(Plugin(vault).panel)
assert "They pray" in str(Plugin(vault).open("act", name=coast).form)
vault.run("brief")
vault.run("act", "Coast", "after 1 day, pause")
vault.run("advance")
assert vault.properties(coast)["fate_state"] == "paused"
"""
LOADED = """
import sys, vaultfate
vaultfate.advance(sys.argv[1])
print(*(name for name in sys.modules if name.startswith("vaultfate.")))
"""


def python(*arguments):
    command = [sys.executable, "-c", *map(str, arguments)]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, encoding="utf-8", check=False)
    assert not done.returncode, done.stderr
    return done.stdout


def test_it_appears_in_the_terminal_the_dashboard_and_the_plugin(vault, tmp_path):
    (tmp_path / "more/weather").mkdir(parents=True)
    (tmp_path / "more/weather/__init__.py").write_text(MECHANIC, encoding="utf-8")
    python(PLAY, tmp_path / "more", vault.root)


def test_a_mechanic_that_the_world_lacks_is_not_loaded(vault):
    vault.run("new", "thread", "Flood")
    loaded = python(LOADED, vault.root).split()
    assert "vaultfate.play.pieces.threads.rules" in loaded
    lacking = [
        f"pieces.{name}." for name in ("quests", "boards", "conflicts", "clocks", "triggers")
    ]
    assert not [name for name in loaded for each in lacking if each in name]

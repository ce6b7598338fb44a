"""The dashboard's picture of the deadlines ahead."""

from vaultfate.game.threads import Thread
from vaultfate.game.world import World
from vaultfate.kinds.views import Chart
from vaultfate.notes.escaping import chart_label

MAX_BARS = 12
_TAGS = {"Bad": "crit, ", "Dire": "crit, ", "Good": "active, ", "Great": "active, "}
# Pale bars with dark text read well in light and dark themes alike. A Gantt chart knows only
# the real calendar, so each second on its axis stands for a game day.
_OPENING = """\
---
config:
  gantt: {useWidth: 720, leftPadding: 12, rightPadding: 24, barHeight: 24, fontSize: 13}
  themeVariables: {taskBkgColor: "#dcdce6", taskBorderColor: "#9a9ab0", \
critBkgColor: "#f6bcbc", critBorderColor: "#d46a6a", \
activeTaskBkgColor: "#bfe5c8", activeTaskBorderColor: "#5fae75", \
taskTextColor: "#222", taskTextDarkColor: "#222", sectionBkgColor: transparent}
---
gantt
  dateFormat X
  axisFormat %s
  todayMarker off"""


def deadline_chart(world: World, threads: list[Thread]) -> tuple[Chart, ...]:
    """`threads` come with the nearest deadline first."""
    ahead = [thread for thread in threads if thread.deadline and thread.last_day >= world.today]
    if not ahead:
        return ()
    lines = _OPENING.split("\n")
    for number, thread in enumerate(ahead[:MAX_BARS], 1):
        days = int(thread.last_day) + 1 - world.today
        label = chart_label(f"{thread.title[:40]} · {days} day{'s' * (days > 1)}")
        lines.append(f"  {label} :{_TAGS.get(thread.status, '')}t{number}, 0, {days}")
    caption = "Days until each deadline passes. Red is going badly, and green well."
    return (
        Chart((caption + f" The nearest {MAX_BARS} are shown." * (len(ahead) > MAX_BARS),), lines),
    )

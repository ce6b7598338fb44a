"""The dashboard's charts, in Mermaid."""

from collections.abc import Iterator

from vaultfate.core.views import BarChart, LineChart
from vaultfate.ground.markdown.escaping import chart_label

_TAGS = {"bad": "crit, ", "good": "active, "}
# Pale bars with dark text read well in light and dark themes alike. A Gantt chart knows only
# the real calendar, so each second on its axis stands for a game day.
_GANTT = """\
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


def mermaid(chart: BarChart | LineChart) -> list[str]:
    return ["```mermaid", *(_bars(chart) if isinstance(chart, BarChart) else _line(chart)), "```"]


def _bars(chart: BarChart) -> Iterator[str]:
    yield from _GANTT.split("\n")
    if all(days < 10 for _, days, _ in chart.bars):
        yield "  tickInterval 1second"  # or the axis would mark half days, with whole numbers
    for number, (title, days, tone) in enumerate(chart.bars, 1):
        label = chart_label(f"{title[:40]} · {days} day{'s' * (days > 1)}")
        yield f"  {label} :{_TAGS.get(tone, '')}t{number}, 0, {days}"


def _line(chart: LineChart) -> list[str]:
    rolls = ", ".join(f'"{chart.first + roll}"' for roll in range(len(chart.values)))
    return [
        "---",
        "config:",
        "  xyChart: {width: 700, height: 220}",
        '  themeVariables: {xyChart: {plotColorPalette: "#8a5cf5"}}',
        "---",
        "xychart-beta",
        f'  x-axis "Rolls" [{rolls}]',
        f'  y-axis "{chart.scale.label}" {chart.scale.low} --> {chart.scale.high}',
        f"  line [{', '.join(map(str, chart.values))}]",
    ]

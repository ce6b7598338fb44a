from vaultfate.vault.calendarium import PluginCalendar as PluginCalendar
from vaultfate.vault.calendarium import find_plugin_calendar as find_plugin_calendar
from vaultfate.vault.calendarium import plugin_calendars as plugin_calendars
from vaultfate.vault.calendarium import plugin_today as plugin_today

from vaultfate.play.importers.calendarium import import_calendar as import_calendar

from vaultfate.vault.calendars import calendar_note as calendar_note

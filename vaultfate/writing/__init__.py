"""Events in, planned edits out: logs, stubs, the chronicle, the dashboard and the news."""

"""What has happened and what is coming, in words: for the brief, and for the dashboard."""

"""The fifth level: the commands, the dashboard, and the three hosts."""

"""Effects: reading them from a Do cell, a trigger or a command, and logging what they did."""

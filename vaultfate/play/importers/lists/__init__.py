"""Lists of threads or hooks, which may be in any note, and are only ever read to import them."""

"""The GM's own rules, and the clocks that play them."""

"""Dice that fall the same way every time, and expressions that roll them."""

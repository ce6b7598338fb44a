"""Rumours."""

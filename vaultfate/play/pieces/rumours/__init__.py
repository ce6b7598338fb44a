"""Rumours, which any of our notes may carry."""

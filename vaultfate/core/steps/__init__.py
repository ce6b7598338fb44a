"""The stages of one transaction, and its report."""

"""Finding our notes, and reading their properties and cells as typed values."""

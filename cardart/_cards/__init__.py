"""Layouts, dealing, decks and their records."""

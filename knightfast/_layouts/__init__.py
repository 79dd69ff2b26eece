"""Boards from text. Every rule about how people write or save a layout lives here."""

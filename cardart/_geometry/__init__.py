"""Tilings, boards, zones, colourings and patterns. Nothing here knows of numbers or paper."""

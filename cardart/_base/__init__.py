"""Errors, files, units and the cache: what every stage needs and none owns."""

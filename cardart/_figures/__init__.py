"""The figures of the report, declared in figures.toml."""

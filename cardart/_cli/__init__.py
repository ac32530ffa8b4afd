"""The command line. Commands import their work when run, so that --help stays instant."""

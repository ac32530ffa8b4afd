from cardart._cli.main import run

run()

from pcagui.cli import run

run()

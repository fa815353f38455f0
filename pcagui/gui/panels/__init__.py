"""The parts of the window. Each reads the Workspace and asks it for changes."""

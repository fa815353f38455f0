"""What the window shows and is working on."""

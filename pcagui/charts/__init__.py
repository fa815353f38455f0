"""Pure functions from a Study to a Chart. Nothing here knows how a Chart is drawn."""

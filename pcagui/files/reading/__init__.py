"""From a file as people save it to a Dataset. `opening.read_dataset` is the way in."""

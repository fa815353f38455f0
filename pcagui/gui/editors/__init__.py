"""Small windows that change the part of a chart that was pointed at."""

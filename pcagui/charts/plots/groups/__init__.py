"""How the components go with the labels: tests, clusters and regression."""

"""The mathematics of PCA, in numpy alone."""

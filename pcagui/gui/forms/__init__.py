"""Controls for the choices."""

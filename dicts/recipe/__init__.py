"""The recipe that rebuilds the default model from open text."""

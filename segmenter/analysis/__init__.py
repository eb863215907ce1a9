"""Measuring, comparing and explaining models."""

"""This package is the HQ map editor."""

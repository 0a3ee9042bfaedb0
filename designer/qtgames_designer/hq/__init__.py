"""The HQ map editor."""

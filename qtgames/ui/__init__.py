"""The window has a folder for each screen. `common` and `board` lie below the screens, and `shell` above them."""

"""The home screen offers the four games, and the games that can be continued."""

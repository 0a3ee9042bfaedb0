"""A session is a game in progress. It tells each seat only what that seat may know. No Qt."""

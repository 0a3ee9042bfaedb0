"""Games are played over a network here: the server with its API and pages, and the client that the app uses."""

"""What `./run bench` runs. Each module prints its figures beside their targets."""

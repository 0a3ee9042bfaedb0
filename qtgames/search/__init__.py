"""The games' compiled search shares these parts: kernels, their cache, the search limit and the neural net."""

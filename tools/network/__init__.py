"""The trainer of the network behind Paper Safari's review and its bot `expert`."""

"""Android devices and iOS simulators, and the clients of the daemons that reach them."""

"""The routes that count walks, one to a file. `routes` chooses among them."""

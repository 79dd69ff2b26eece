"""The routes that compute chances and means, one to a file. `routes` and `means` choose among them."""

"""The one sparse graph type, and the search that cuts a question down to the nodes within its reach."""

"""The plain descriptions of boards and pieces that the inside of the package works on."""

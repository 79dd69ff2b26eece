"""The questions that routes answer, as plain data, with what several routes share computed on first use."""

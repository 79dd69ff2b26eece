"""What every layer needs: argument checks, limits, the work budget, digits, extras and threads."""

"""The knight on a small open square board."""

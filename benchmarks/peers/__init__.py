"""What knightfast is compared with: each problem as a student, and as an expert, would solve it without it."""

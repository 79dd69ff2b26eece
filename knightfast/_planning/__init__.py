"""The choice of route. Each question has a file with its ordered table of routes, and `route.answer` picks."""

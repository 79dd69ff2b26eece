"""Far terms of the phone's recurrence."""

"""What a trainee is shown."""

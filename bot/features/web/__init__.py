"""The web view and the API: signing in, and what each page and route holds."""

"""The one HTTP server: health, the platforms' webhooks, the API, the pages and MCP."""

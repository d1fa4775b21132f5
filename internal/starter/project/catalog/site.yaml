# yaml-language-server: $schema=../catalog.schema.json

# Every YAML and JSON file in this folder is part of one catalog.

site:
  description: What each failure means, whether it changed anything, and what to do next.
  # Where the site is served. Without it, links start at / and there is no sitemap.
  # base_url: https://acme.example/docs/
  # accent: "#0b6bcb"
  # logo: logo.svg        # a file in static/

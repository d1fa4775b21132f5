# Checks the reference site, compares it with the base branch and builds it.
# With the repository variable DEPLOY_TO_PAGES set to true, a push to main also publishes it.
name: Site

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

# Runs of a branch take turns, so that an older site never replaces a newer one.
concurrency: site-${{ github.ref }}

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # diff reads the base branch
          persist-credentials: false
      - id: pages
        if: github.event_name == 'push' && vars.DEPLOY_TO_PAGES == 'true'
        uses: actions/configure-pages@v6
      - uses: ./
        with:
          base-url: ${{ steps.pages.outputs.base_url }}
      - if: steps.pages.outcome == 'success'
        uses: actions/upload-pages-artifact@v5
        with:
          path: public
          include-hidden-files: true # for .well-known/

  deploy:
    if: github.event_name == 'push' && vars.DEPLOY_TO_PAGES == 'true'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

# Publishes the site to GitHub Pages. In the repository's settings, set Pages' source to GitHub Actions.
name: Publish

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions: {}

concurrency: publish

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install ./cmd/bugbook
      - id: pages
        uses: actions/configure-pages@v5
      - name: Fill in the addresses that bugbook.yaml leaves out
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          fill() { grep -qis "^$1:" bugbook.yaml || printf '\n%s: %s\n' "$1" "$2" >> bugbook.yaml; }
          fill base_url "$BASE_URL"
          fill repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          fill branch "$GITHUB_REF_NAME"
      - run: bugbook check --format github
      - run: bugbook build
      - uses: actions/upload-pages-artifact@v4
        with:
          path: public

  # Only this job can write, and it reads none of the repository's files.
  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

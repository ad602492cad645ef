# yaml-language-server: $schema=schema/config.json
# Every setting is optional.
title: Known bugs

# Where the site is published, for the feed, the sitemap and the 404 page.
# The publishing workflow fills it in for GitHub Pages.
#base_url: https://bugs.example.org/

# For "Edit this page". The publishing workflow fills these in too.
#repository: https://github.com/example/bugs
#branch: main

# IDs that become links to a tracker.
#trackers:
#  - {prefix: JDK-, url: "https://bugs.openjdk.org/browse/{id}"}

# Frames that say nothing about which bug it is, such as your own test harness.
#noise: [org.example.harness.*]

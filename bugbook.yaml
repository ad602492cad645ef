# yaml-language-server: $schema=schema/config.json
title: bugbook
description: Write-ups of JVM and runtime bugs, found by their stack traces.
repository: https://github.com/bugbook/bugbook

trackers:
  - {prefix: JDK-, url: "https://bugs.openjdk.org/browse/{id}"}

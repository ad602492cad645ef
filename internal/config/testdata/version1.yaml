title: "Queue: known bugs"
description: What has gone wrong, and why.
base_url: https://docs.example/bugs
repository: https://git.example/queue/bugs.git
branch: trunk
noise: [org.example.Retry.*]
not_noise: [java.lang.reflect.*]
ignore:
  - ExpectedException
  - ["FaultInjectionTest", "simulated"]
release_line: 1
trackers:
  - {prefix: QUEUE-, url: "https://tracker.example/{id}"}
source_links:
  - {prefix: org.example, url: "https://git.example/queue/src/{path}#L{line}"}

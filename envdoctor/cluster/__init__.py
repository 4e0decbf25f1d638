"""Examines the nodes of a Ray or Spark cluster by running a task on each node.

The files in `scripts/` run where envdoctor is not installed: on the driver and on the workers.
"""

DEFAULT_SECONDS = 60

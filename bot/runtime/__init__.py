"""Running work in the background: tasks, threads and processes."""

"""The real bot on a simulated Discord, in the browser. `camelup demo` runs it."""

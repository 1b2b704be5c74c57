"""The rules of Camel Up, Second Edition: pure and immutable, with no I/O, clock or randomness of its own."""

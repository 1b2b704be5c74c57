"""Cups in Discord: `/camel-cup`, its buttons and its messages."""

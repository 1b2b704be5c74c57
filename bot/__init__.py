"""Everything but the Discord messages and the pictures."""

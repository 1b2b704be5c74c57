"""What features share: the context of a press, buttons, move panels, names and refusals."""

"""The parts that pictures are made of: pens, fonts, the palette and sprites."""

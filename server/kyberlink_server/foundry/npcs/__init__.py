"""NPCs that play themselves at the table. What they choose is the rules' business."""

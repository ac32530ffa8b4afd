"""Pictures of boards and cards, and their SVG and PNG forms."""

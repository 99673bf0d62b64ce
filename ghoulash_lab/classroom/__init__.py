"""A probability course: checked answers, worksheets, and the class's own choices as data."""

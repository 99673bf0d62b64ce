"""The explorers of the lessons: large, made for touch, and able to keep an answer back."""

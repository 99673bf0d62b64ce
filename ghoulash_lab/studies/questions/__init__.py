"""The questions that a `Study` answers. Each is a `Finding`, made from its `StudyData`."""

"""The pages of the Variables tab for questionnaires and rankings."""

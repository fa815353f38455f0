"""Questionnaires and rankings: adequacy, rotation and the composite score."""

"""Differential fuzzing of reedcc's device code. docs/fuzzing.md describes it."""

"""The pages of the Groups tab."""

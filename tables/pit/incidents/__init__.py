"""The pages of incidents, and of their goodwill payments."""

"""The dashboard, alerts and ratings, and the pages of the pit and the cage."""

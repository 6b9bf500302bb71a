"""The Django project. What lies loose here is named by deployments, and so cannot move."""

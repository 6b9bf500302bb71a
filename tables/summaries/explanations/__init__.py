"""The months whose hold was so unusual that a manager must explain it in writing."""

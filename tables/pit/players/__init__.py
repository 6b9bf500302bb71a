"""What a supervisor does about players. Each act is logged, and takes the office's lock."""

"""What every other room builds on: money, cards, refusals, messages and who is acting."""

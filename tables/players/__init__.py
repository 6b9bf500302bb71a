"""Who a name or card is, whether they may play, and what their cash comes to."""

"""Job boards, which grow new quests."""

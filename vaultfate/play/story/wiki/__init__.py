"""What the GM's own notes say of people, factions and places. Only stubs and briefs load this."""

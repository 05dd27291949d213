"""The rules that both games share: d100 Tests, attacks, Engagement, spells and tables."""

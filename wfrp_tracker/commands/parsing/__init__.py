"""How a typed line is cut into words and matched. It knows no verb and no game."""

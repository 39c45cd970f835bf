"""What a translator needs: every phrase that Foundry may show, and a language file of them."""

"""What a user does, without a screen: entering, correcting, following, importing."""

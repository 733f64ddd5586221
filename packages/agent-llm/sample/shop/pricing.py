def discount(price_cents, items):
    """A dozen items or more earn a discount of 10%."""
    return price_cents // 10 if items >= 12 else 0


def delivery_fee(price_cents):
    """Delivery is free for an order of 30.00 or more."""
    return 0 if price_cents >= 3000 else 450
